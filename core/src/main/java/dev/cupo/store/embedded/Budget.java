package dev.cupo.store.embedded;

import java.util.concurrent.atomic.AtomicLong;

/** The heap that all tables share, in bytes, and how much of it they have. */
final class Budget {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    /** Set by growth past the limit, so that the usual step reads a field that is seldom written. */
    private volatile boolean needsAttention;

    Budget(long limit) {
        this.limit = limit;
    }

    void add(long bytes) {
        if (used.addAndGet(bytes) > limit && bytes > 0) {
            needsAttention = true;
        }
    }

    boolean needsAttention() {
        return needsAttention;
    }

    void attend() {
        needsAttention = false;
    }

    boolean isExceeded() {
        return used.get() > limit;
    }

    /** Whether what cannot leave memory has taken a quarter as much again. */
    boolean isExhausted() {
        return used.get() > limit + limit / 4;
    }

    /** Whether it has taken half as much again. */
    boolean isOverrun() {
        return used.get() > limit + limit / 2;
    }

    /** What each of so many tables is sure to be left. */
    long shareOf(long tables) {
        return limit / Math.max(1, tables);
    }
}
