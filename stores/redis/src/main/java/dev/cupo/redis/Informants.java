package dev.cupo.redis;

import dev.cupo.redis.Failure.Reason;
import dev.cupo.redis.Request.Command;
import dev.cupo.store.StoreException;
import java.util.List;
import redis.clients.jedis.HostAndPort;

/** Nodes that can each say where the primaries are. One is asked until it fails, and then the next. */
final class Informants {
    record Answer(HostAndPort from, List<?> reply) {}

    private final Lines lines;
    private final Command question;
    private final String ignorance;
    private int turn;

    /** Informants of whom {@code ignorance} is said when their reply is empty. */
    Informants(Lines lines, Command question, String ignorance) {
        this.lines = lines;
        this.question = question;
        this.ignorance = ignorance;
    }

    Answer ask(List<HostAndPort> nodes, Deadline deadline) {
        for (int left = nodes.size() - 1; ; left--) {
            HostAndPort node = nodes.get(Math.floorMod(turn, nodes.size()));
            Object reply = lines.to(node).call(question, false, left == 0 ? deadline : deadline.halfway());
            if (reply instanceof List<?> list && !list.isEmpty()) {
                return new Answer(node, list);
            }
            pass();
            if (left == 0 || deadline.hasPassed()) {
                Failure last =
                        reply instanceof Failure failure ? failure : Failure.of(Reason.REJECTED, node + ignorance);
                throw StoreException.notRun("No node says where the primary is. " + last.message(), last.cause());
            }
        }
    }

    /** Makes it the next node's turn. */
    void pass() {
        turn++;
    }
}
