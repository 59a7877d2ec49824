package dev.cupo.redis;

import java.time.Duration;

/** When a caller stops waiting, however many queues, connections and retries it has been through. */
record Deadline(long nanoTime) {

    static Deadline after(Duration timeout) {
        return new Deadline(System.nanoTime() + timeout.toNanos());
    }

    long nanosLeft() {
        return nanoTime - System.nanoTime();
    }

    boolean hasPassed() {
        return nanosLeft() <= 0;
    }

    /** For a first try that must leave time for a second. */
    Deadline halfway() {
        return new Deadline(nanoTime - nanosLeft() / 2);
    }
}
