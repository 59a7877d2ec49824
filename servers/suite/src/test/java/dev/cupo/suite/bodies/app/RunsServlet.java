package dev.cupo.suite.bodies.app;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** GET tells a key's {@link Runs}, and POST releases them. */
@WebServlet("/runs")
public final class RunsServlet extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter().print(Runs.count(request.getParameter("key")));
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) {
        Runs.release(request.getParameter("key"));
    }
}
