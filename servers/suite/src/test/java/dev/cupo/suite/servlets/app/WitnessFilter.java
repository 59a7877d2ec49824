package dev.cupo.suite.servlets.app;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Stands before Cupo's filter, to tell what Cupo throws from a 500 of the server's own. */
public final class WitnessFilter extends HttpFilter {

    public static final int THROWN = 599;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException {
        try {
            chain.doFilter(request, response);
        } catch (RuntimeException | ServletException e) {
            getServletContext().log("Thrown behind the witness", e);
            response.setStatus(THROWN);
        }
    }
}
