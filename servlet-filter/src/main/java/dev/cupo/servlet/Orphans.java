package dev.cupo.servlet;

import dev.cupo.store.spi.Background;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletRequest;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Ends the asynchronous requests that Payara forgets. Once a client has hung up, it calls no listener again, neither
 * when the application completes the request nor at its timeout, so its slots would be renewed for ever.
 */
final class Orphans {
    private static final String FORGETFUL_CONTEXT = "org.apache.catalina.connector.AsyncContextImpl";
    private static final Duration SWEEP = Duration.ofMillis(500);

    private final Map<Lifespan, Wait> waiting = new ConcurrentHashMap<>();
    private final AtomicBoolean sweeping = new AtomicBoolean();

    /** A dispatch has returned, and the request now waits for the application. */
    void watch(Lifespan lifespan, ServletRequest request, AsyncContext context, Background background) {
        if (context.getClass().getName().equals(FORGETFUL_CONTEXT)) {
            waiting.put(lifespan, new Wait(request, context.getTimeout()));
            if (sweeping.compareAndSet(false, true)) {
                background.every(SWEEP, "orphans", this::sweep);
            }
        }
    }

    /** The request has been dispatched again, or is over. */
    void release(Lifespan lifespan) {
        waiting.remove(lifespan);
    }

    private void sweep() {
        waiting.forEach((lifespan, wait) -> {
            if (lifespan.isOver()) {
                release(lifespan);
            } else if (wait.staysOver() && waiting.remove(lifespan, wait)) {
                lifespan.complete();
            }
        });
    }

    private static final class Wait {
        private final ServletRequest request;
        private final long timeoutMillis;
        private long waitedMillis;
        private int sweepsOver;

        Wait(ServletRequest request, long timeoutMillis) {
            this.request = request;
            this.timeoutMillis = timeoutMillis;
        }

        /** A dispatch that is on its way to the filter looks over too, and so does a timeout about to be noticed. */
        boolean staysOver() {
            waitedMillis += SWEEP.toMillis();
            boolean timedOut = timeoutMillis > 0 && waitedMillis > timeoutMillis + 2 * SWEEP.toMillis();
            sweepsOver = timedOut || !request.isAsyncStarted() ? sweepsOver + 1 : 0;
            return sweepsOver > 2;
        }
    }
}
