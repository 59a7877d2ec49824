package dev.cupo.suite.bodies.app;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;
import java.util.HashMap;
import java.util.Map;

/**
 * Believes {@code X-User}, and hides the parameter that {@code X-Hide} names. With {@code X-Csrf} it asks for a
 * parameter, and so has the container parse a form.
 */
@WebFilter(urlPatterns = "/echo/*", asyncSupported = true)
public final class TokenFilter extends HttpFilter {
    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String user = request.getHeader("X-User");
        if (request.getHeader("X-Csrf") != null) {
            request.getParameter("csrf");
        }
        if (request.getHeader("X-Revoked") != null) {
            response.setStatus(401);
            return;
        }
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    @Override
                    public Principal getUserPrincipal() {
                        return user == null ? null : () -> user;
                    }

                    @Override
                    public Map<String, String[]> getParameterMap() {
                        Map<String, String[]> shown = new HashMap<>(super.getParameterMap());
                        shown.remove(getHeader("X-Hide"));
                        return shown;
                    }
                },
                response);
    }
}
