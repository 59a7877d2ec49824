package dev.cupo.servlet;

import dev.cupo.http.Admission;
import dev.cupo.http.Exchange;
import dev.cupo.http.Passage;
import dev.cupo.http.Reply;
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
    private final Exchange first;
    private final Passage passage;
    private final HttpServletResponse response;
    private final List<String> met = new ArrayList<>(2);
    private volatile @Nullable AsyncContext async;
    private volatile boolean over;

    private Visit(ServletRequest origin, Installation installation, Exchange first, HttpServletResponse response) {
        this.origin = origin;
        this.installation = installation;
        this.first = first;
        this.passage = installation.gate().open(first);
        this.response = response;
    }

    /** The visit that an earlier filter or dispatch began, if any. */
    static @Nullable Visit of(ServletRequest request, Installation installation) {
        return request.getAttribute(ATTRIBUTE) instanceof Visit visit && visit.installation == installation
                ? visit
                : null;
    }

    static Visit begin(
            ServletRequest request, HttpServletResponse response, Installation installation, Exchange exchange) {
        Visit visit = new Visit(request, installation, exchange, response);
        request.setAttribute(ATTRIBUTE, visit);
        request.setAttribute(ADMISSION, visit.passage);
        return visit;
    }

    Passage passage() {
        return passage;
    }

    /** Applies a filter's limits the first time that the request meets it: by a forward, if one rewrote the URL. */
    Optional<Reply> enter(String filter, Exchange exchange, DispatcherType dispatch) {
        if (dispatch == DispatcherType.ERROR || dispatch == DispatcherType.INCLUDE || met.contains(filter)) {
            passage.restoreHeaders();
            return Optional.empty();
        }
        met.add(filter);
        return filter.equals(Declarations.OPENER) ? Optional.empty() : passage.enter(exchange, selection(filter));
    }

    private Predicate<Limit> selection(String filter) {
        Predicate<Limit> selection = installation.declarations().selection(filter);
        return origin.getAttribute(Exemption.ATTRIBUTE) instanceof Exemption exemption
                ? selection.and(exemption.limits.negate())
                : selection;
    }

    /** A JAX-RS runtime that is itself a filter answers before the request reaches the automatic one. */
    Optional<Reply> catchUp() {
        boolean missed = met.contains(Declarations.OPENER)
                && !met.contains(Declarations.AUTOMATIC)
                && !installation.declarations().coverTheRest();
        return missed ? enter(Declarations.AUTOMATIC, first, DispatcherType.REQUEST) : Optional.empty();
    }

    Optional<Reply> conclude() {
        return async != null ? Optional.empty() : passage.conclude();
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

    private AsyncContext follow(AsyncContext context) {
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
        settle(response.getStatus());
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
    public void onTimeout(AsyncEvent event) {}

    @Override
    public void onError(AsyncEvent event) {}
}
