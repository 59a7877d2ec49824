package dev.cupo.servlet;

import dev.cupo.http.Passage;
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
import org.jspecify.annotations.Nullable;

/** Follows a request through its asynchronous cycles, and when it is really over, ends its taps and settles it. */
final class Lifespan implements AsyncListener {
    private final Passage passage;
    private final HttpServletResponse response;
    private final Installation installation;

    /** Whether the server settles the request, unless that goes asynchronous. */
    private final boolean awaitsServersVerdict;

    private final Taps taps = new Taps();
    private volatile @Nullable AsyncContext async;
    private volatile int asyncCycles;
    private volatile boolean over;

    Lifespan(Passage passage, HttpServletResponse response, Installation installation, boolean awaitsServersVerdict) {
        this.passage = passage;
        this.response = response;
        this.installation = installation;
        this.awaitsServersVerdict = awaitsServersVerdict;
    }

    void adoptTap(ServletExchange exchange) {
        taps.add(exchange.tapped());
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
        } else if (hasTaps) {
            taps.dispatchReturned();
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
        if (async == null && awaitsServersVerdict) {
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

    /** The container has dispatched the request again. */
    void resume() {
        installation.orphans().release(this);
    }

    /** A dispatch has returned to the container. */
    void pause(ServletRequest request) {
        AsyncContext context = async;
        if (context != null && !over) {
            installation
                    .orphans()
                    .watch(
                            this,
                            request,
                            context,
                            installation.gate().cupo().engine().background());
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
