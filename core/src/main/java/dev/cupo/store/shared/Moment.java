package dev.cupo.store.shared;

import java.util.concurrent.TimeUnit;

/**
 * A time by the engine's clock and by the machine's timer. A store goes by the engine's clock or by its own, and the
 * first can be set or stopped, so a moment is recent only if both say so.
 */
record Moment(long millis, long nanos) {

    static Moment at(long now) {
        return new Moment(now, System.nanoTime());
    }

    /** Whether less than this many milliseconds have passed since. */
    boolean isWithin(long span, long now) {
        return now >= millis && now - millis < span && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos) < span;
    }
}
