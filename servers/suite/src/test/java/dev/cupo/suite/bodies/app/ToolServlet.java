package dev.cupo.suite.bodies.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.Facts;
import dev.cupo.http.Admission;
import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;

/** Answers as MCP libraries do, in JSON or in events, and like them reports what a tool throws in its own words. */
@WebServlet(urlPatterns = "/mcp", asyncSupported = true)
public final class ToolServlet extends HttpServlet {

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String message = new String(request.getInputStream().readAllBytes(), UTF_8);
        Admission admission = ServletCupo.admission(request);
        boolean streams = "text/event-stream".equals(request.getHeader("Accept"));
        response.setContentType(streams ? "text/event-stream" : "application/json");
        response.setCharacterEncoding("UTF-8");
        PrintWriter out = response.getWriter();
        if (!streams) {
            out.print(answer(message, admission));
            return;
        }
        AsyncContext async = request.startAsync();
        out.print("data: {\"jsonrpc\":\"2.0\",\"method\":\"notifications/progress\"}\n\n");
        out.flush();
        async.start(() -> {
            out.print("event: message\ndata: " + answer(message, admission) + "\n\n");
            out.flush();
            async.complete();
        });
    }

    private static String answer(String message, Admission admission) {
        try {
            if (message.contains("\"guarded\"")) {
                admission.require(Facts.none(), "guarded");
            }
            return "{\"jsonrpc\":\"2.0\",\"id\":7,\"result\":{\"isError\":%s,\"read\":%s}}"
                    .formatted(message.contains("invalid"), message);
        } catch (RuntimeException e) {
            return "{\"jsonrpc\":\"2.0\",\"id\":7,\"error\":{\"code\":-32603,\"message\":\"" + e.getMessage() + "\"}}";
        }
    }
}
