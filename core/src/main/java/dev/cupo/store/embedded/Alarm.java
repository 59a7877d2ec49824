package dev.cupo.store.embedded;

import dev.cupo.store.StoreException;
import dev.cupo.store.spi.StoreContext.Health;
import dev.cupo.store.spi.StoreOptions;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Turns any number of failures into one report of an outage, and one of its end. */
final class Alarm {
    private final Health health;
    private final Lock reporting = new ReentrantLock();
    private final AtomicReference<@Nullable StoreException> pending = new AtomicReference<>();
    private volatile boolean ringing;
    private volatile boolean raisedSinceReview;

    Alarm(Health health) {
        this.health = health;
    }

    /** Calls listeners, so no ledger may be locked. Returns the cause. */
    StoreException raise(StoreException cause) {
        raisedSinceReview = true;
        if (!ringing) {
            reporting.lock();
            try {
                if (!ringing) {
                    ringing = true;
                    health.failed(StoreOptions.MEMORY, cause);
                }
            } finally {
                reporting.unlock();
            }
        }
        return cause;
    }

    /** For a thread that holds a lock: the next review raises it. */
    void raiseSoon(StoreException cause) {
        pending.set(cause);
    }

    /** Ends the outage if its cause is gone and nothing has failed since the last review. */
    void review(boolean causeRemains) {
        StoreException cause = pending.getAndSet(null);
        if (cause != null) {
            raise(cause);
        }
        reporting.lock();
        try {
            if (ringing && !raisedSinceReview && !causeRemains) {
                ringing = false;
                health.recovered(StoreOptions.MEMORY);
            }
            raisedSinceReview = false;
        } finally {
            reporting.unlock();
        }
    }
}
