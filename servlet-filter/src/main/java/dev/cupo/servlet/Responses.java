package dev.cupo.servlet;

import dev.cupo.http.Reply;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What the servlet API makes awkward about responses. */
final class Responses {
    /** They describe a body that is being replaced. */
    private static final List<String> OF_THE_BODY = List.of(
            "Content-Type",
            "Content-Length",
            "Content-Encoding",
            "Content-Language",
            "Content-Disposition",
            "ETag",
            "Last-Modified");

    private Responses() {}

    /** Replaces whatever is buffered, and keeps the other headers. It avoids sendError, which error pages take over. */
    static void send(Reply reply, HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            return;
        }
        resetWithout(OF_THE_BODY, response);
        response.setStatus(reply.status());
        reply.headers().forEach((name, lines) -> set(name, lines, response));
        String errorPage = reply.errorPage();
        if (errorPage != null) {
            leaveToContainer(reply.status(), errorPage, response);
        } else if (reply.body().length > 0) {
            response.setContentLength(reply.body().length);
            response.getOutputStream().write(reply.body());
        }
    }

    private static void leaveToContainer(int status, String message, HttpServletResponse response) throws IOException {
        if (status == HttpServletResponse.SC_FOUND && response.containsHeader("Location")) {
            response.sendRedirect(response.getHeader("Location"));
        } else if (message.isEmpty()) {
            response.sendError(status);
        } else {
            response.sendError(status, message);
        }
    }

    /** Servlet 6.0 can remove a header only by removing them all. */
    static void resetWithout(Collection<String> unwanted, HttpServletResponse response) {
        Map<String, List<String>> kept = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        response.getHeaderNames().forEach(name -> kept.put(name, List.copyOf(response.getHeaders(name))));
        // Tomcat lists it only once the response is committed.
        Optional.ofNullable(response.getContentType()).ifPresent(type -> kept.put("Content-Type", List.of(type)));
        unwanted.forEach(kept::remove);
        int status = response.getStatus();
        response.reset();
        response.setStatus(status);
        kept.forEach((name, lines) -> set(name, lines, response));
    }

    private static void set(String name, List<String> lines, HttpServletResponse response) {
        for (int i = 0; i < lines.size(); i++) {
            if (i == 0) {
                response.setHeader(name, lines.get(i));
            } else {
                response.addHeader(name, lines.get(i));
            }
        }
    }
}
