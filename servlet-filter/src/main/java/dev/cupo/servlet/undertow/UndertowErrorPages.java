package dev.cupo.servlet.undertow;

import dev.cupo.servlet.Installation;
import io.undertow.servlet.ServletExtension;
import io.undertow.servlet.api.DeploymentInfo;
import io.undertow.servlet.api.ExceptionHandler;
import io.undertow.servlet.api.LoggingExceptionHandler;
import jakarta.servlet.ServletContext;
import java.util.Objects;

/**
 * Puts the rate headers on WildFly's own page for an uncaught exception, for which it clears the response after the last
 * filter has returned.
 */
public final class UndertowErrorPages implements ServletExtension {
    @Override
    public void handleDeployment(DeploymentInfo deployment, ServletContext context) {
        ExceptionHandler usual =
                Objects.requireNonNullElse(deployment.getExceptionHandler(), LoggingExceptionHandler.DEFAULT);
        deployment.setExceptionHandler((exchange, request, response, thrown) -> {
            if (exchange.isResponseChannelAvailable()) {
                exchange.addResponseCommitListener(
                        committing -> Installation.of(context).restoreHeaders(request));
            }
            return usual.handleThrowable(exchange, request, response, thrown);
        });
    }
}
