package dev.cupo.redis;

import dev.cupo.redis.Failure.Reason;
import dev.cupo.store.spi.Background;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import redis.clients.jedis.HostAndPort;

/**
 * All calls to one node, over one connection. Each of two threads sends what is due as a {@link Pipeline} and waits for
 * its replies, so that Redis works on one while the callers of the other are woken. Callers do no I/O, and so a deadline
 * bounds their wait whatever DNS, TCP and TLS do.
 */
final class Line implements AutoCloseable {
    private static final long REST_NANOS = Duration.ofMillis(1).toNanos();

    private final HostAndPort node;
    private final Link link;
    private final Duration patience;
    private final Backlog backlog = new Backlog();
    private final AtomicLong skew = new AtomicLong();
    private final List<Thread> threads;

    /** A thread takes its turn to read before it gives up its turn to write, so each gets its own replies. */
    private final Lock writing = new ReentrantLock();

    private final ReentrantLock reading = new ReentrantLock();

    private volatile boolean closed;
    private volatile long repliedAt = System.nanoTime();

    /** A line that gives a connection up when an exchange on it has lasted longer than its patience. */
    Line(HostAndPort node, Link link, Duration patience, Background background) {
        this.node = node;
        this.link = link;
        this.patience = patience;
        this.threads = List.of(
                background.newThread("redis-" + node + "-1", this::serve),
                background.newThread("redis-" + node + "-2", this::serve));
    }

    void start() {
        threads.forEach(Thread::start);
    }

    /** Redis's reply, or a {@link Failure}. */
    Object call(Request request, boolean asking, Deadline deadline) {
        if (backlog.hasHungFor(patience)) {
            link.cut();
        }
        Call call = new Call(request, asking);
        backlog.add(call);
        if (closed) {
            turnAway();
        }
        return call.await(node, deadline);
    }

    boolean hasBeenIdleFor(Duration time) {
        return backlog.hasBeenStillFor(time);
    }

    private void serve() {
        try {
            while (!closed) {
                List<Call> calls = backlog.take();
                exchange(calls);
                backlog.landed(calls);
                calls.forEach(Call::wake);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            closed = true;
            link.cut();
            turnAway();
        }
    }

    private void exchange(List<Call> calls) {
        Reason ifBroken = Reason.UNSENT;
        try {
            Pipeline pipeline;
            writing.lock();
            try {
                boolean rested = !reading.isLocked() && System.nanoTime() - repliedAt > REST_NANOS;
                pipeline = new Pipeline(node, link.connection(rested), skew);
                ifBroken = Reason.UNANSWERED;
                pipeline.send(calls);
                reading.lock();
            } finally {
                writing.unlock();
            }
            try {
                pipeline.receive();
                repliedAt = System.nanoTime();
            } finally {
                reading.unlock();
            }
            if (pipeline.metAReplica()) {
                hangUp(); // The host's name may lead to the new primary by now.
            }
        } catch (IOException | RuntimeException e) {
            Failure failure = Failure.of(ifBroken, node, e);
            calls.forEach(call -> call.finish(failure));
        }
    }

    /** Closes the connection once the other thread has its replies. */
    private void hangUp() {
        writing.lock();
        reading.lock();
        try {
            link.cut();
        } finally {
            reading.unlock();
            writing.unlock();
        }
    }

    private void turnAway() {
        for (Call call : backlog.clear()) {
            call.finish(Failure.of(Reason.UNSENT, "The connection to " + node + " is closed"));
            call.wake();
        }
    }

    @Override
    public void close() {
        closed = true;
        threads.forEach(Thread::interrupt);
        Deadline deadline = Deadline.after(patience);
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline.nanosLeft());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
