package dev.cupo.servlet;

import dev.cupo.http.Admission;
import dev.cupo.http.Identity;
import dev.cupo.http.Passage;
import dev.cupo.http.Reply;
import dev.cupo.http.body.Entity;
import dev.cupo.policy.Limit;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One request, over all its dispatches: which filters it has met, and when it is really over. */
final class Visit implements AsyncListener {
    static final String ADMISSION = Admission.class.getName();

    static final String ATTRIBUTE = Visit.class.getName();

    /** The limits that a request is spared. */
    record Exemption(Predicate<Limit> limits) {
        static final String ATTRIBUTE = Exemption.class.getName();
    }

    private final ServletRequest origin;
    private final Installation installation;
    private final ServletExchange first;
    private final @Nullable Arrival arrival;
    private final Passage passage;
    private final HttpServletResponse response;
    private final List<String> met = new ArrayList<>(2);
    private volatile @Nullable AsyncContext async;
    private final Taps taps = new Taps();
    private ServletExchange latest;
    private volatile int asyncCycles;
    private volatile boolean over;

    private Visit(
            ServletRequest origin, Installation installation, ServletExchange first, HttpServletResponse response) {
        this.origin = origin;
        this.installation = installation;
        this.first = first;
        this.latest = first;
        this.response = response;
        this.arrival = Arrival.of(origin, installation);
        this.passage = arrival != null
                ? arrival.handOverTo(this, response.getStatus())
                : installation.gate().open(first);
    }

    /** The visit that an earlier filter or dispatch began, if any. */
    static @Nullable Visit of(ServletRequest request, Installation installation) {
        return request.getAttribute(ATTRIBUTE) instanceof Visit visit && visit.installation == installation
                ? visit
                : null;
    }

    static Visit begin(
            ServletRequest request, HttpServletResponse response, Installation installation, ServletExchange exchange) {
        Visit visit = new Visit(request, installation, exchange, response);
        request.setAttribute(ATTRIBUTE, visit);
        request.setAttribute(ADMISSION, visit.passage);
        return visit;
    }

    Passage passage() {
        return passage;
    }

    /** Applies a filter's limits the first time that the request meets it: by a forward, if one rewrote the URL. */
    Optional<Reply> enter(String filter, ServletExchange exchange, DispatcherType dispatch) {
        if (dispatch == DispatcherType.ERROR || dispatch == DispatcherType.INCLUDE || met.contains(filter)) {
            passage.restoreHeaders();
            return Optional.empty();
        }
        if (filter.equals(Declarations.CLOSER) && !installation.declarations().needsCloser(exchange)) {
            return Optional.empty();
        }
        met.add(filter);
        latest = exchange;
        try {
            if (filter.equals(Declarations.OPENER)) {
                passage.prepare(exchange);
                return Optional.empty();
            }
            return passage.enter(
                    exchange, selection(filter), installation.declarations().duty(filter, met, exchange));
        } finally {
            taps.add(exchange.tapped());
        }
    }

    /** The stage that follows a framework's own authentication. */
    Optional<Reply> identify(
            Identity identity, @Nullable Entity entity, List<String> limits, @Nullable String idempotency) {
        ServletExchange exchange = missedAutomatic() ? first : latest;
        exchange.readThrough(entity);
        try {
            return catchUp().or(() -> passage.identify(identity, limits, idempotency));
        } finally {
            exchange.readThrough(null);
        }
    }

    /** A framework is answering a request that may not have reached a resource. */
    Optional<Reply> concludeInFramework() {
        Optional<Reply> refusal = Optional.empty();
        if (missedAutomatic()) {
            met.add(Declarations.AUTOMATIC);
            refusal = passage.enter(first, selection(Declarations.AUTOMATIC));
        }
        return refusal.or(passage::conclude);
    }

    private Optional<Reply> catchUp() {
        return missedAutomatic() ? enter(Declarations.AUTOMATIC, first, DispatcherType.REQUEST) : Optional.empty();
    }

    boolean isAsynchronous() {
        return async != null;
    }

    int asyncCycles() {
        return asyncCycles;
    }

    /** A filter's chain has returned, having begun with so many asynchronous cycles behind it. */
    void returned(ServletRequest request, ServletExchange exchange, int cyclesBefore, boolean failed) {
        boolean hasTaps = exchange.tapped() != null || request.getDispatcherType() == DispatcherType.ASYNC;
        if (hasTaps && (failed || (cyclesBefore == asyncCycles && !request.isAsyncStarted()))) {
            taps.end(failed);
        }
    }

    private Predicate<Limit> selection(String filter) {
        Predicate<Limit> selection = installation.declarations().selection(filter);
        return origin.getAttribute(Exemption.ATTRIBUTE) instanceof Exemption exemption
                ? selection.and(exemption.limits.negate())
                : selection;
    }

    /** A JAX-RS runtime that is itself a filter answers before the request reaches the automatic one. */
    private boolean missedAutomatic() {
        return met.contains(Declarations.OPENER) && !met.contains(Declarations.AUTOMATIC);
    }

    Optional<Reply> conclude() {
        return async != null ? Optional.empty() : passage.conclude();
    }

    /** Applies the limits that still wait to know the caller of a request that has thrown. */
    Optional<Reply> concludeAfter(Exception failure) {
        try {
            return conclude();
        } catch (RuntimeException another) {
            // A resolver's failure is remembered, so it may be the very same.
            if (!another.equals(failure)) {
                failure.addSuppressed(another);
            }
            return Optional.empty();
        }
    }

    /** The request, wrapped so that no start of asynchronous work goes unseen, however soon it is dispatched. */
    HttpServletRequest watch(HttpServletRequest request) {
        return new HttpServletRequestWrapper(request) {
            @Override
            public AsyncContext startAsync() {
                return follow(super.startAsync());
            }

            @Override
            public AsyncContext startAsync(ServletRequest suppliedRequest, ServletResponse suppliedResponse) {
                return follow(super.startAsync(suppliedRequest, suppliedResponse));
            }
        };
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the dispatching thread starts a cycle.
    private AsyncContext follow(AsyncContext context) {
        asyncCycles++;
        if (async == null) {
            async = context;
            context.addListener(this);
        }
        return context;
    }

    /** The dispatch that began the visit, or one that threw in the midst of asynchronous work, is returning. */
    void leave(ServletRequest request, boolean failed) {
        if (async == null && request.isAsyncStarted()) {
            follow(request.getAsyncContext());
        }
        if (async == null && arrival != null && arrival.awaitsServersVerdict()) {
            return;
        }
        // Tomcat can drop a request that throws after startAsync without ever calling onComplete.
        if (async == null || failed) {
            int status = failed && !response.isCommitted()
                    ? HttpServletResponse.SC_INTERNAL_SERVER_ERROR
                    : response.getStatus();
            try {
                passage.foresee(status);
            } finally {
                settle(status);
            }
        }
    }

    /** A dispatch has returned to the container. */
    void pause(ServletRequest request) {
        AsyncContext context = async;
        if (context != null && !over) {
            installation
                    .orphans()
                    .watch(this, request, context, installation.gate().cupo().background());
        }
    }

    /** The asynchronous work has ended. */
    void complete() {
        try {
            taps.completed();
        } finally {
            settle(response.getStatus());
        }
    }

    private void settle(int status) {
        over = true;
        passage.settle(status);
    }

    boolean isOver() {
        return over;
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
        // Each new cycle drops the listeners of the one before.
        async = event.getAsyncContext();
        event.getAsyncContext().addListener(this);
    }

    @Override
    public void onComplete(AsyncEvent event) {
        complete();
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        taps.timedOut();
    }

    @Override
    public void onError(AsyncEvent event) throws IOException {
        taps.failed(event.getThrowable());
    }
}
