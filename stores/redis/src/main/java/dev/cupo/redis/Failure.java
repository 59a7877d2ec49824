package dev.cupo.redis;

import dev.cupo.store.StoreException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/**
 * Why a call has no result.
 *
 * @param target the node to ask next, if Redis named one
 */
record Failure(
        Reason reason,
        String message,
        @Nullable HostAndPort target,
        @Nullable Throwable cause) {

    enum Reason {
        /** The call was sent and no reply came. It is the only one that may have run. */
        UNANSWERED,
        UNSENT,
        /** Redis lacked the script, was out of memory, or had another time than expected. The line has adapted. */
        UNPREPARED,
        /** The slot has a new owner. */
        MOVED,
        /** The slot is on its way to a new owner, who has these keys already. */
        ASK,
        /** The slot is on its way to a new owner, who has only some of these keys yet. */
        SPLIT,
        /** The node is no longer a primary. */
        DEMOTED,
        /** The key holds something that Cupo did not write. */
        UNREADABLE,
        /** The record is new, and there is no memory for it. */
        FULL,
        REJECTED
    }

    static Failure of(Reason reason, String message) {
        return new Failure(reason, message, null, null);
    }

    static Failure of(Reason reason, HostAndPort node, Exception cause) {
        return new Failure(reason, node + ": " + Objects.toString(cause.getMessage(), cause.toString()), null, cause);
    }

    /** An error that Redis answered. It is no cause to keep, because Redis quotes keys in some. */
    static Failure answered(HostAndPort node, JedisDataException error) {
        String text = String.valueOf(error.getMessage()).replaceFirst("(?s)(cupo:\\{|, with args).*", "...");
        Reason reason = switch (code(error)) {
            case "NOSCRIPT", "OOM" -> Reason.UNPREPARED;
            case "MOVED" -> Reason.MOVED;
            case "ASK" -> Reason.ASK;
            case "TRYAGAIN" -> Reason.SPLIT;
            case "READONLY" -> Reason.DEMOTED;
            case "WRONGTYPE" -> Reason.UNREADABLE;
            case "FULL" -> Reason.FULL;
            // A script that breaks has run in part.
            default -> text.contains("user_script") ? Reason.UNANSWERED : Reason.REJECTED;
        };
        HostAndPort target = error instanceof JedisRedirectionException redirection
                ? Cluster.resolve(redirection.getTargetNode(), node)
                : null;
        return new Failure(reason, node + " answered " + text, target, null);
    }

    /** The first word of an error, which is never anything that was sent. */
    static String code(JedisDataException error) {
        return String.valueOf(error.getMessage()).split(" ", 2)[0];
    }

    StoreException toException() {
        return switch (reason) {
            case UNANSWERED -> new StoreException(message, cause);
            case UNREADABLE -> StoreException.unreadable(message, cause);
            case FULL -> StoreException.full(message);
            default -> StoreException.notRun(message, cause);
        };
    }
}
