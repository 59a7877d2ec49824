package dev.cupo.redis;

import dev.cupo.redis.Failure.Reason;
import dev.cupo.redis.Request.Command;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.StoreContext;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;

/** Takes a request to its slot's primary within the timeout. It repeats one only if that cannot have run. */
final class Router implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.cupo");

    /** A first connection loads classes and shakes hands, which may take longer than any request is allowed to. */
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(2);

    /** A primary that Sentinel has replaced goes on taking writes for a while, and nothing but Sentinel tells. */
    private static final Duration SENTINEL_POLL = Duration.ofMillis(500);

    /** Enough for a redirection to a node that lacks the script. Anything longer is a wait for Redis to settle. */
    private static final int QUICK_TRIES = 3;

    private static final Duration PAUSE = Duration.ofMillis(10);

    private final Duration timeout;
    private final Duration patience;
    private final Lines lines;
    private final Topology topology;
    private final Lock learning = new ReentrantLock();

    Router(RedisUrl url, StoreContext context) {
        timeout = context.options().timeout();
        patience = timeout.compareTo(LEAST_PATIENCE) > 0 ? timeout : LEAST_PATIENCE;
        Tls tls = url.tls() ? new Tls(url.authorities()) : null;
        lines = new Lines(url.login(), tls, patience, context.background());
        topology = switch (url.mode()) {
            case STANDALONE -> slot -> url.hosts().get(0);
            case SENTINEL -> new Sentinels(url, new Lines(url.sentinelLogin(), tls, patience, context.background()));
            case CLUSTER -> new Cluster(url.hosts(), lines);
        };
    }

    /** Connects ahead of the first request if Redis is there, and starts to watch for a planned failover. */
    void start(StoreContext context) {
        Deadline deadline = Deadline.after(patience);
        tryToLearn(deadline);
        for (HostAndPort primary : topology.primaries()) {
            lines.to(primary).call(Command.of(Protocol.Command.PING), false, deadline);
        }
        if (topology instanceof Sentinels) {
            context.background().every(SENTINEL_POLL, "sentinels", () -> tryToLearn(deadline()));
        }
    }

    Deadline deadline() {
        return Deadline.after(timeout);
    }

    int slot(byte[] key) {
        return topology.slot(key);
    }

    /** The part of Redis that can fail by itself: a Cluster's primary, and else the whole. */
    Object node(byte[] key) {
        HostAndPort primary = topology instanceof Cluster ? topology.primary(slot(key)) : null;
        return primary == null ? this : primary;
    }

    boolean isSharded() {
        return topology instanceof Cluster;
    }

    /** The primaries as they are now; if nobody says, as they were. */
    Collection<HostAndPort> survey() {
        try {
            learn(deadline(), true);
        } catch (StoreException e) {
            if (topology.primaries().isEmpty()) {
                throw e;
            }
        }
        return topology.primaries();
    }

    Object call(int slot, Request request) {
        Deadline deadline = deadline();
        HostAndPort node = primary(slot, deadline);
        boolean asking = false;
        for (int tries = 1; ; tries++) {
            Object reply = lines.to(node).call(request, asking, deadline);
            if (!(reply instanceof Failure failure)) {
                return reply;
            }
            node = nextTry(slot, node, failure, deadline);
            if (tries > QUICK_TRIES) {
                LockSupport.parkNanos(Math.min(PAUSE.toNanos(), deadline.nanosLeft()));
            }
            if (node == null || deadline.hasPassed()) {
                throw failure.toException();
            }
            asking = failure.reason() == Reason.ASK;
        }
    }

    /** Asks one node, once. */
    Object call(HostAndPort node, Request request) {
        Object reply = lines.to(node).call(request, false, deadline());
        if (reply instanceof Failure failure) {
            throw failure.toException();
        }
        return reply;
    }

    private @Nullable HostAndPort nextTry(int slot, HostAndPort node, Failure failure, Deadline deadline) {
        return switch (failure.reason()) {
            case UNANSWERED, UNREADABLE, FULL, REJECTED -> null;
            case UNPREPARED, SPLIT -> topology.primary(slot);
            case ASK -> failure.target();
            case MOVED -> {
                tryToLearn(deadline.halfway());
                yield failure.target();
            }
            case DEMOTED -> {
                tryToLearn(deadline);
                yield topology.primary(slot);
            }
            case UNSENT -> {
                tryToLearn(deadline);
                HostAndPort primary = topology.primary(slot);
                yield node.equals(primary) ? null : primary;
            }
        };
    }

    private HostAndPort primary(int slot, Deadline deadline) {
        HostAndPort primary = topology.primary(slot);
        if (primary == null) {
            learn(deadline, false);
            primary = topology.primary(slot);
        }
        if (primary == null) {
            throw StoreException.notRun("No primary is known for the slot " + slot, null);
        }
        return primary;
    }

    /** Learns unless another thread is at it, and keeps what was known if nobody answers. */
    private void tryToLearn(Deadline deadline) {
        if (!deadline.hasPassed() && learning.tryLock()) {
            try {
                learn(deadline, false);
            } catch (StoreException e) {
                LOG.log(Level.DEBUG, "The primaries of Redis are taken to be where they were", e);
            } finally {
                learning.unlock();
            }
        }
    }

    private void learn(Deadline deadline, boolean secondOpinion) {
        while (!learning.tryLock()) {
            if (deadline.hasPassed()) {
                throw StoreException.notRun("No node said in time where the primary is", null);
            }
            LockSupport.parkNanos(Math.min(PAUSE.toNanos(), deadline.nanosLeft()));
        }
        try {
            if (secondOpinion) {
                topology.distrust();
            }
            topology.learn(deadline);
            lines.retain(topology.primaries());
        } finally {
            learning.unlock();
        }
    }

    @Override
    public void close() {
        topology.close();
        lines.close();
    }
}
