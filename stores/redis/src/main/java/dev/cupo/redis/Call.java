package dev.cupo.redis;

import dev.cupo.redis.Failure.Reason;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** A request on its way through a {@link Line}, and the thread that waits for it. */
final class Call {
    /** In the place of Redis's null reply. */
    static final Object NIL = new Object();

    final Request request;

    /** Whether the request follows an ASK redirection. */
    final boolean asking;

    private final Thread caller = Thread.currentThread();
    private final AtomicBoolean claimed = new AtomicBoolean();
    private volatile @Nullable Object outcome;

    Call(Request request, boolean asking) {
        this.request = request;
        this.asking = asking;
    }

    /** True once: for the line that is about to send it, or for the caller who gives up and so knows that none did. */
    boolean claim() {
        return claimed.compareAndSet(false, true);
    }

    /** Leaves a reply or a {@link Failure} for the caller, unless there is one. */
    void finish(Object result) {
        if (outcome == null) {
            outcome = result;
        }
    }

    void wake() {
        LockSupport.unpark(caller);
    }

    /** The reply or a {@link Failure}. An interrupt is kept for later: such a thread must still free its slots. */
    Object await(HostAndPort node, Deadline deadline) {
        boolean interrupted = false;
        Object result;
        while ((result = outcome) == null && !deadline.hasPassed()) {
            LockSupport.parkNanos(this, deadline.nanosLeft());
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            caller.interrupt();
        }
        return result != null
                ? result
                : Failure.of(claim() ? Reason.UNSENT : Reason.UNANSWERED, node + " did not answer in time");
    }
}
