package dev.cupo.client;

import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/**
 * The client's time, and its idea of the server's.
 *
 * @param sharedClock a clock that agrees with the server's, or null if there is only the system's
 */
record Timekeeper(@Nullable InstantSource sharedClock, Sleeper sleeper) {

    Instant now() {
        return sharedClock == null ? Instant.now() : sharedClock.instant();
    }

    /** {@code Date} is rounded down, so a wait that is measured from it is never too short. */
    Instant serverTime(Headers response) {
        Instant date = sharedClock == null ? HeaderValues.date(response.get("Date")) : null;
        return date == null ? now() : date;
    }
}
