package dev.cupo.servlet;

import dev.cupo.Cupo;
import dev.cupo.http.Admission;
import dev.cupo.http.RefusedException;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Reaches Cupo from servlet code. */
public final class ServletCupo {
    private ServletCupo() {}

    /**
     * The application's engine, which the container closes. Once it has started, it is also the context attribute
     * {@code dev.cupo.Cupo}.
     */
    public static Cupo of(ServletContext context) {
        return Installation.of(context).gate().cupo();
    }

    /**
     * The request's account, which is also the request attribute {@code dev.cupo.http.Admission}.
     *
     * @throws IllegalStateException if the request has not passed {@link RateLimitFilter}
     */
    public static Admission admission(ServletRequest request) {
        return Bridge.visit(request::getAttribute).passage().admission();
    }

    /** Sends a refusal that cannot propagate to the filter: on an asynchronous thread, or from an exception handler. */
    public static void send(RefusedException refusal, HttpServletResponse response) throws IOException {
        Responses.send(refusal.reply(), response);
    }
}
