package dev.cupo.store.embedded;

import dev.cupo.store.StoreContext.Health;
import dev.cupo.store.StoreException;
import dev.cupo.store.StoreOptions;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Turns any number of failures into one report of an outage, and one of its end. */
final class Alarm {
    private final Health health;
    private final Lock reporting = new ReentrantLock();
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

    /** Ends the outage if its cause is gone and nothing has failed since the last review. */
    void review(boolean causeRemains) {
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
