package dev.cupo.http;

import dev.cupo.Standing;

/**
 * What the headers say of one limit.
 *
 * @param resetAt in epoch milliseconds, or {@link #NO_RESET}
 */
record Reading(Standing standing, long remaining, long resetAt, long now) {
    static final long NO_RESET = Long.MIN_VALUE;

    boolean hasReset() {
        return resetAt != NO_RESET;
    }

    long resetInSeconds() {
        return Math.max(0, secondsUp(resetAt - now));
    }

    long resetAtSecond() {
        return secondsUp(resetAt);
    }

    static long secondsUp(long millis) {
        return -Math.floorDiv(-millis, 1000);
    }
}
