package dev.cupo.client;

import java.time.Instant;

/**
 * How many units one limit surely has left, once the requests that have been answered are counted.
 *
 * <p>Answers arrive in any order, so Remaining alone will not do. Each answer gives two lower bounds, and the better
 * one is kept: one unit less than before; and its own Remaining less its overtakers, the requests that were answered
 * while it was in flight, which the server may have counted after it.
 */
final class Allowance {
    private final long quota;
    private long remaining;
    private Instant resetAt = Instant.MIN;

    Allowance(long quota) {
        this.quota = quota;
    }

    long quota() {
        return quota;
    }

    long remaining() {
        return remaining;
    }

    /** When it gains at least one unit. Only a fixed or anchored window gains them all. */
    Instant resetAt() {
        return resetAt;
    }

    /** An answer described this limit. Its Remaining may already count the requests that are still in flight. */
    void report(long reported, Instant reportedReset, long overtakers, long inFlight) {
        long counted = Math.min(remaining - 1, reported + inFlight); // Other processes may spend it too.
        remaining = Math.max(0, Math.max(counted, reported - overtakers));
        if (overtakers == 0 || reportedReset.isAfter(resetAt)) {
            resetAt = reportedReset;
        }
    }

    /**
     * An answer described other limits. If this one counted the request, it has no fewer units left than they do.
     * That is a guess, so it adds units only when nothing better is known.
     */
    void infer(long fewestLeft, long overtakers, boolean outOfDate, Instant now) {
        long implied = Math.max(0, fewestLeft - overtakers);
        remaining = Math.max(remaining - 1, outOfDate ? implied : Math.min(remaining, implied));
        if (outOfDate) {
            resetAt = now;
        }
    }

    /** A request may have been counted, and no answer says. */
    void spend() {
        remaining = Math.max(0, remaining - 1);
    }
}
