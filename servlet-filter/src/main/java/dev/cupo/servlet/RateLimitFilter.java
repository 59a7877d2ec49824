package dev.cupo.servlet;

import dev.cupo.http.RefusedException;
import dev.cupo.http.Reply;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Applies the limits whose {@code paths} match. The jar registers it after the application's own filters; declare it
 * in {@code web.xml} to choose its place. With the init-param {@code limits}, a declaration applies only those.
 */
public final class RateLimitFilter implements Filter {
    /** Frameworks wrap what a handler throws, but not without end. */
    private static final int DEEPEST_CAUSE = 8;

    private record Setup(String name, Installation installation) {}

    private @Nullable Setup setup;

    @Override
    public void init(FilterConfig config) {
        init(config.getFilterName(), config.getServletContext());
    }

    void init(String name, ServletContext context) {
        Installation installation = Installation.of(context);
        if (installation.lineup().survey(context)) {
            installation.reloadIfRunning();
        }
        installation.gate();
        setup = new Setup(name, installation);
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        filter(
                (HttpServletRequest) request,
                (HttpServletResponse) response,
                chain,
                Objects.requireNonNull(setup, "init"));
    }

    private void filter(HttpServletRequest request, HttpServletResponse response, FilterChain chain, Setup setup)
            throws IOException, ServletException {
        ServletExchange exchange = new ServletExchange(request, response, setup.installation);
        Visit earlier = Visit.of(request, setup.installation);
        Visit visit = earlier != null ? earlier : Visit.begin(request, response, setup.installation, exchange);
        Lifespan lifespan = visit.lifespan();
        boolean resumed = request.getDispatcherType() == DispatcherType.ASYNC;
        if (resumed) {
            lifespan.resume();
        }
        int asyncCycles = lifespan.asyncCycles();
        boolean failed = true;
        try {
            Optional<Reply> refusal = visit.enter(setup.name, exchange, request.getDispatcherType());
            if (refusal.isEmpty()) {
                boolean wrapped = earlier != null && request.getDispatcherType() == DispatcherType.REQUEST;
                refusal = wrapped
                        ? proceed(exchange.passOn(), exchange.response(), chain)
                        : proceed(
                                lifespan.watch(exchange.passOn()),
                                new HeaderKeepingResponse(exchange.response(), visit.passage()),
                                chain);
            }
            if (refusal.isEmpty() && earlier == null) {
                refusal = visit.conclude();
            }
            if (refusal.isPresent()) {
                Responses.send(refusal.get(), exchange.response());
            }
            failed = false;
        } catch (IOException | ServletException | RuntimeException e) {
            // An authentication that throws must not spare its caller the limits that waited for it.
            Optional<Reply> refusal = earlier == null ? visit.concludeAfter(e) : Optional.empty();
            if (refusal.isEmpty() || response.isCommitted()) {
                throw e;
            }
            Responses.send(refusal.get(), response);
            failed = false;
        } finally {
            lifespan.returned(request, exchange, asyncCycles, failed);
            if (earlier == null || (failed && request.isAsyncStarted())) {
                lifespan.leave(request, failed);
            }
            if (earlier == null || resumed) {
                lifespan.pause(request);
            }
        }
    }

    /** Runs the application, and returns any refusal that came of it. */
    private static Optional<Reply> proceed(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            chain.doFilter(request, response);
            return Optional.empty();
        } catch (RuntimeException | ServletException e) {
            RefusedException refused = refusalIn(e);
            if (refused == null || response.isCommitted()) {
                throw e;
            }
            return Optional.of(refused.reply());
        }
    }

    private static @Nullable RefusedException refusalIn(Throwable thrown) {
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
            if (cause instanceof RefusedException refused) {
                return refused;
            }
            cause = cause.getCause();
        }
        return null;
    }

    @Override
    public void destroy() {
        if (setup != null) {
            setup.installation.filterDestroyed();
        }
    }
}
