package dev.cupo.suite.redeploy.app;

import static java.util.stream.Collectors.joining;

import dev.cupo.servlet.ServletCupo;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Says what is left of each limit that the request met. */
@WebServlet("/visit/*")
public final class VisitServlet extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter()
                .println(ServletCupo.admission(request).standings().stream()
                        .map(standing -> standing.limit().name() + "=" + standing.remaining())
                        .sorted()
                        .collect(joining(" ", "left: ", "")));
    }
}
