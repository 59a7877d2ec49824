package dev.cupo.servlet;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestEvent;
import jakarta.servlet.ServletRequestListener;

/**
 * Puts the rate headers on Payara's own page for an uncaught exception, for which it clears the response after the last
 * filter has returned. It tells this listener between writing the page and sending it.
 */
final class PayaraErrorPages implements ServletRequestListener {
    private final Installation installation;

    PayaraErrorPages(Installation installation) {
        this.installation = installation;
    }

    @Override
    public void requestDestroyed(ServletRequestEvent event) {
        ServletRequest request = event.getServletRequest();
        if (request.getAttribute(RequestDispatcher.ERROR_EXCEPTION) != null) {
            installation.restoreHeaders(request);
        }
    }
}
