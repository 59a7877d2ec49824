package dev.cupo.redis;

import dev.cupo.redis.Failure.Reason;
import dev.cupo.redis.Request.Command;
import dev.cupo.redis.Request.Eval;
import dev.cupo.redis.Request.Postings;
import dev.cupo.store.Background;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * All calls to one node. A thread of its own sends whatever has queued up as one pipeline, in which the postings of a
 * slot are one script call, so the busier the line, the less each call costs. Callers do no I/O, and so a deadline
 * bounds their wait whatever DNS, TCP and TLS do.
 */
final class Line implements AutoCloseable {
    /** Bounds how long one script keeps Redis from its other clients. */
    private static final int MOST_CALLS = 128;

    private static final long REST_NANOS = Duration.ofMillis(1).toNanos();

    private final HostAndPort node;
    private final Link link;
    private final Duration patience;
    private final BlockingQueue<Call> queue = new LinkedBlockingQueue<>();
    private final Thread thread;
    private volatile boolean closed;
    private volatile boolean busy;

    /** When the line last began or ended an exchange. */
    private volatile long since = System.nanoTime();

    /** Their callers are woken once the next pipeline is sent, so that they and Redis work at the same time. */
    private List<Call> answered = List.of();

    /** How far the node's clock is ahead of the callers'. */
    private long skew;

    /** A line that gives a connection up when an exchange on it has lasted longer than its patience. */
    Line(HostAndPort node, Link link, Duration patience, Background background) {
        this.node = node;
        this.link = link;
        this.patience = patience;
        this.thread = background.newThread("redis-" + node, this::serve);
    }

    void start() {
        thread.start();
    }

    /** Redis's reply, or a {@link Failure}. */
    Object call(Request request, boolean asking, Deadline deadline) {
        if (busy && System.nanoTime() - since > patience.toNanos()) {
            link.cut();
        }
        Call call = new Call(request, asking);
        queue.add(call);
        if (closed) {
            turnAway();
        }
        return call.await(node, deadline);
    }

    boolean hasBeenIdleFor(Duration time) {
        return System.nanoTime() - since > time.toNanos();
    }

    private void serve() {
        try {
            while (!closed) {
                List<Call> calls = new ArrayList<>();
                if (queue.isEmpty()) {
                    wakeTheAnswered();
                }
                calls.add(queue.take());
                queue.drainTo(calls, MOST_CALLS - 1);
                long start = System.nanoTime();
                boolean rested = start - since > REST_NANOS;
                since = start;
                busy = true;
                exchange(calls, rested);
                busy = false;
                since = System.nanoTime();
                answered = calls;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            closed = true;
            link.drop();
            wakeTheAnswered();
            turnAway();
        }
    }

    private void wakeTheAnswered() {
        answered.forEach(Call::wake);
        answered = List.of();
    }

    private void exchange(List<Call> calls, boolean rested) {
        Reason ifBroken = Reason.UNSENT;
        try {
            if (rested || !link.isConnected()) {
                wakeTheAnswered();
            }
            Connection connection = link.connection(rested);
            ifBroken = Reason.UNANSWERED;
            Collection<List<Call>> groups = claim(calls);
            groups.forEach(group -> write(group, connection));
            connection.flush();
            wakeTheAnswered();
            boolean demoted = false;
            for (List<Call> group : groups) {
                Object reply = read(group, connection);
                demoted |= reply instanceof Failure failure && failure.reason() == Reason.DEMOTED;
                answer(group, reply);
            }
            if (demoted) {
                link.drop(); // The host's name may lead to the new primary by now.
            }
        } catch (IOException | RuntimeException e) {
            wakeTheAnswered();
            link.drop();
            Failure failure = Failure.of(ifBroken, node, e);
            calls.forEach(call -> call.finish(failure));
        }
    }

    /** The calls whose callers still wait, in groups that each become one command. */
    private static Collection<List<Call>> claim(List<Call> calls) {
        Map<Object, List<Call>> groups = new LinkedHashMap<>();
        for (Call call : calls) {
            if (call.claim()) {
                Object group = call.request instanceof Postings postings && !call.asking ? postings.slot() : call;
                groups.computeIfAbsent(group, absent -> new ArrayList<>()).add(call);
            }
        }
        return groups.values();
    }

    private void write(List<Call> group, Connection connection) {
        Call first = group.get(0);
        if (first.asking) {
            connection.write(Command.of(Protocol.Command.ASKING));
        }
        if (first.request instanceof Command command) {
            connection.write(command);
        } else {
            connection.write(first.request instanceof Eval eval ? eval : Batch.pack(postings(group), skew));
        }
    }

    private Object read(List<Call> group, Connection connection) {
        if (group.get(0).asking) {
            connection.read();
        }
        try {
            Object reply = connection.read();
            if (group.get(0).request instanceof Postings && reply instanceof Long time) {
                skew = time - Batch.now(postings(group));
                return Failure.of(Reason.UNPREPARED, node + " took more than a second to start on the request");
            }
            return reply;
        } catch (JedisDataException e) {
            return Failure.answered(node, e);
        }
    }

    private static void answer(List<Call> group, Object reply) {
        int next = 0;
        for (Call call : group) {
            if (call.request instanceof Postings request && reply instanceof List<?> reports) {
                int from = next;
                next += request.postings().size() * Batch.REPORT_SIZE;
                call.finish(reports.subList(from, next));
            } else {
                call.finish(reply);
            }
        }
    }

    private static List<Postings> postings(List<Call> group) {
        List<Postings> postings = new ArrayList<>(group.size());
        group.forEach(call -> postings.add((Postings) call.request));
        return postings;
    }

    private void turnAway() {
        for (Call call = queue.poll(); call != null; call = queue.poll()) {
            call.finish(Failure.of(Reason.UNSENT, "The connection to " + node + " is closed"));
            call.wake();
        }
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            thread.join(patience.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
