package dev.cupo.suite.app;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;

/** Advances the {@link TestClock} and answers with its new time. */
@WebServlet("/clock")
public final class ClockServlet extends HttpServlet {
    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter().print(TestClock.advance(Duration.parse(request.getParameter("advance"))));
    }
}
