package dev.cupo.http.idempotency;

import dev.cupo.http.Reply;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One request's hold on its key: a lease while it runs, and then whatever it leaves. It stays among the server's open
 * claims, which are tended in the background, until the store has the last word of it.
 *
 * <p>Renewals go by the JVM's own timer, since a store may have a clock of its own.
 */
public final class Claim {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final int RENEWALS_PER_LEASE = 3;

    private final IdempotencyRule rule;
    private final String key;
    private final KeyRecord.Running running;
    private final Records records;
    private final Map<String, Claim> open;
    private final InstantSource clock;
    private final Lock lock = new ReentrantLock();

    /** What the store should hold. */
    private volatile @Nullable KeyRecord state;

    /** What it holds, as far as is known. */
    private byte @Nullable [] stored;

    private boolean finished;
    private long nextWrite;

    /** When to stop waiting for the application or, once that has finished, for the store. */
    private @Nullable Long deadline;

    Claim(
            IdempotencyRule rule,
            String key,
            String fingerprint,
            Records records,
            Map<String, Claim> open,
            InstantSource clock) {
        this.rule = rule;
        this.key = key;
        this.running = new KeyRecord.Running(fingerprint, UUID.randomUUID().toString());
        this.records = records;
        this.open = open;
        this.clock = clock;
        this.state = running;
    }

    IdempotencyRule rule() {
        return rule;
    }

    /** Null if the key is being freed. */
    @Nullable
    KeyRecord state() {
        return state;
    }

    /** Returns false if another has the key. */
    boolean take() {
        byte[] lease = running.encode();
        if (!records.replace(key, null, lease, rule.lease.toMillis(), clock.millis())) {
            return false;
        }
        stored = lease;
        scheduleWrite();
        open.put(key, this);
        return true;
    }

    /** Leaves the key free for another attempt. Like the other endings, it does nothing after one of them. */
    public void free() {
        finish(null);
    }

    void keep(Reply response) {
        finish(new KeyRecord.Kept(running.fingerprint(), response));
    }

    void bindWithoutResponse() {
        finish(new KeyRecord.NotKept(running.fingerprint()));
    }

    /** The container has given up on the request. If the application never ends it either, the key is bound. */
    void abandon() {
        locked(() -> {
            if (deadline == null) {
                deadline = after(rule.lease);
            }
        });
    }

    private void finish(@Nullable KeyRecord last) {
        locked(() -> {
            if (!finished) {
                finished = true;
                state = last;
                deadline = after(last == null ? rule.lease : rule.ttl);
                write();
            }
        });
    }

    /** Renews the lease, or tries again to store the ending, when it is time. */
    void tend() {
        locked(() -> {
            if (!isPast(nextWrite) || !equals(open.get(key))) {
                return;
            }
            boolean overdue = deadline != null && isPast(deadline);
            if (overdue && finished) {
                open.remove(key, this);
            } else if (overdue) {
                // Not finished for good: a response that comes after all is still better than none.
                state = new KeyRecord.NotKept(running.fingerprint());
                deadline = after(rule.ttl);
                write();
            } else if (!write() && state instanceof KeyRecord.Kept) {
                // A store that is too full for the response may still have room to bind the key.
                write(new KeyRecord.NotKept(running.fingerprint()));
            }
        });
    }

    /** Stores the ending now, for a request that is waiting for the key. */
    void retry() {
        locked(() -> {
            if (equals(open.get(key))) {
                store(state);
            }
        });
    }

    private boolean write() {
        return write(state);
    }

    /** Returns whether the store answered. */
    private boolean write(@Nullable KeyRecord record) {
        try {
            store(record);
            return true;
        } catch (StoreException e) {
            LOG.log(Level.DEBUG, "A record of the idempotency rule " + rule.name + " will be written again", e);
            return false;
        } finally {
            scheduleWrite();
        }
    }

    private void store(@Nullable KeyRecord record) {
        boolean isLease = record instanceof KeyRecord.Running;
        byte[] value = record == null ? null : record.encode();
        long lifetime = (isLease ? rule.lease : rule.ttl).toMillis();
        long now = clock.millis();
        // A lease that ran out is made good, unless another request has taken the key since.
        boolean written = records.replace(key, stored, value, lifetime, now)
                || (value != null && records.replace(key, null, value, lifetime, now));
        if (written) {
            stored = value;
        } else if (record instanceof KeyRecord.Kept && !Arrays.equals(records.get(key, now), value)) {
            LOG.log(Level.WARNING, "A claim of the idempotency rule " + rule.name + " ran out, and another took it");
        }
        if (!isLease) {
            open.remove(key, this);
        }
    }

    private void scheduleWrite() {
        nextWrite = after(finished ? Duration.ofSeconds(1) : rule.lease.dividedBy(RENEWALS_PER_LEASE));
    }

    private static long after(Duration pause) {
        return System.nanoTime() + pause.toNanos();
    }

    private static boolean isPast(long time) {
        return System.nanoTime() - time >= 0;
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
