package dev.cupo.client;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What one response says of one limit.
 *
 * @param reset how soon it next gains room, if the response says
 */
record Reading(Limit limit, long remaining, @Nullable Duration reset) {

    /** What tells one limit from another. Most header styles give no name, which leaves the quota. */
    record Limit(String name, long quota) {
        static final long UNKNOWN_QUOTA = Long.MAX_VALUE;
    }
}
