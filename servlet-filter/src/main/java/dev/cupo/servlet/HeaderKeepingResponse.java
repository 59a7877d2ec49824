package dev.cupo.servlet;

import dev.cupo.http.Passage;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;

/** Keeps the rate headers on a response that is reset, and true to its status. */
final class HeaderKeepingResponse extends HttpServletResponseWrapper {
    private final Passage passage;

    HeaderKeepingResponse(HttpServletResponse response, Passage passage) {
        super(response);
        this.passage = passage;
    }

    @Override
    public void reset() {
        super.reset();
        passage.restoreHeaders();
    }

    @Override
    public void setStatus(int status) {
        super.setStatus(status);
        passage.foresee(status);
    }

    @Override
    public void sendError(int status) throws IOException {
        passage.foresee(status);
        super.sendError(status);
    }

    @Override
    public void sendError(int status, String message) throws IOException {
        passage.foresee(status);
        super.sendError(status, message);
    }

    @Override
    public void sendRedirect(String location) throws IOException {
        passage.foresee(SC_FOUND);
        super.sendRedirect(location);
    }
}
