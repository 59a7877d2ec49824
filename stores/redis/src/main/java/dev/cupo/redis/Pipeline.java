package dev.cupo.redis;

import dev.cupo.redis.Failure.Reason;
import dev.cupo.redis.Request.Command;
import dev.cupo.redis.Request.Eval;
import dev.cupo.redis.Request.Postings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Calls that are sent together. The postings of a slot are one script call, so the more there are, the less each costs.
 * A pipeline that breaks off closes the connection, so that the next cannot take its replies.
 */
final class Pipeline {
    private final HostAndPort node;
    private final Connection connection;

    /** How far the node's clock is ahead of the callers', which a reply may correct. */
    private final AtomicLong skew;

    /** The calls of each command. */
    private final Map<Object, List<Call>> groups = new LinkedHashMap<>();

    private boolean metAReplica;

    Pipeline(HostAndPort node, Connection connection, AtomicLong skew) {
        this.node = node;
        this.connection = connection;
        this.skew = skew;
    }

    /** Sends the calls whose callers still wait. */
    void send(List<Call> calls) throws IOException {
        for (Call call : calls) {
            if (call.claim()) {
                Object group = call.request instanceof Postings postings && !call.asking ? postings.slot() : call;
                groups.computeIfAbsent(group, absent -> new ArrayList<>()).add(call);
            }
        }
        try {
            groups.values().forEach(this::write);
            connection.flush();
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Finishes each call that was sent with its reply. */
    void receive() throws IOException {
        if (!connection.isOpen()) {
            throw new IOException("The connection broke before the reply");
        }
        try {
            for (List<Call> group : groups.values()) {
                Object reply = read(group);
                metAReplica |= reply instanceof Failure failure && failure.reason() == Reason.DEMOTED;
                answer(group, reply);
            }
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    boolean metAReplica() {
        return metAReplica;
    }

    private void write(List<Call> group) {
        Call first = group.get(0);
        if (first.asking) {
            connection.write(Command.of(Protocol.Command.ASKING));
        }
        if (first.request instanceof Command command) {
            connection.write(command);
        } else {
            connection.write(first.request instanceof Eval eval ? eval : Batch.pack(postings(group), skew.get()));
        }
    }

    private Object read(List<Call> group) {
        if (group.get(0).asking) {
            connection.read();
        }
        try {
            Object reply = connection.read();
            if (group.get(0).request instanceof Postings && reply instanceof Long time) {
                skew.set(time - Batch.now(postings(group)));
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
}
