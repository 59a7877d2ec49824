package dev.cupo.servlet;

import io.undertow.servlet.ServletExtension;
import io.undertow.servlet.api.DeploymentInfo;
import io.undertow.servlet.api.ExceptionHandler;
import io.undertow.servlet.api.LoggingExceptionHandler;
import jakarta.servlet.ServletContext;
import java.util.Objects;

/**
 * Puts the rate headers on WildFly's own page for an uncaught exception, for which it clears the response after the last
 * filter has returned. Only Undertow loads this class.
 */
public final class UndertowErrorPages implements ServletExtension {
    @Override
    public void handleDeployment(DeploymentInfo deployment, ServletContext context) {
        ExceptionHandler usual =
                Objects.requireNonNullElse(deployment.getExceptionHandler(), LoggingExceptionHandler.DEFAULT);
        deployment.setExceptionHandler((exchange, request, response, thrown) -> {
            Visit visit = Visit.of(request, Installation.of(context));
            if (visit != null && exchange.isResponseChannelAvailable()) {
                exchange.addResponseCommitListener(committing -> visit.passage().restoreHeaders());
            }
            return usual.handleThrowable(exchange, request, response, thrown);
        });
    }
}
