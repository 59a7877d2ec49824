package dev.cupo.servlet;

import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a server calls ahead of its own authentication, through the Tomcat Valve or the Jetty Handler. Those cannot see
 * the application's classes and may be of another version, so they agree with it on names and JDK types alone:
 *
 * <ul>
 *   <li>The context attribute {@value #ATTRIBUTE} is this function, for as long as the engine runs.
 *   <li>It takes the servlet request and response. The request has the attribute {@value #FORM_LOGIN} if it is an
 *       attempt at the container's FORM login.
 *   <li>It returns null if it has answered the request. Else the server proceeds, and then gives the result the
 *       response's status, or 401 for a FORM login that failed.
 * </ul>
 */
final class Forecourt implements BiFunction<Object, Object, @Nullable IntConsumer>, AutoCloseable {
    static final String ATTRIBUTE = "dev.cupo.forecourt.1";
    static final String FORM_LOGIN = ATTRIBUTE + ".form-login";

    private final ServletContext context;
    private final ClassLoader loader;
    private final Installation installation;

    Forecourt(ServletContext context, ClassLoader loader, Installation installation) {
        this.context = context;
        this.loader = loader;
        this.installation = installation;
    }

    Forecourt publish() {
        context.setAttribute(ATTRIBUTE, this);
        return this;
    }

    @Override
    public @Nullable IntConsumer apply(Object servletRequest, Object servletResponse) {
        HttpServletRequest request = (HttpServletRequest) servletRequest;
        if (Arrival.of(request, installation) != null) {
            // An asynchronous dispatch, or a second Valve: there is nothing to settle.
            return status -> {};
        }
        ClassLoader servers = switchTo(loader);
        try {
            Arrival arrival = Arrival.begin(request, (HttpServletResponse) servletResponse, installation);
            return arrival == null ? null : status -> depart(arrival, status);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            switchTo(servers);
        }
    }

    private void depart(Arrival arrival, int status) {
        ClassLoader servers = switchTo(loader);
        try {
            arrival.depart(status);
        } finally {
            switchTo(servers);
        }
    }

    /** A host's Valve runs outside the application's class loader, which its stores and listeners expect. */
    private static ClassLoader switchTo(ClassLoader next) {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(next);
        return previous;
    }

    @Override
    public void close() {
        context.removeAttribute(ATTRIBUTE);
    }
}
