package dev.cupo.testing;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that moves only when it is told to. Safe for several threads. */
public final class TestClock implements InstantSource {
    /** A Wednesday, on the boundary of every window up to twelve hours. */
    public static final Instant START = Instant.parse("2027-02-10T12:00:00Z");

    private final AtomicLong millis = new AtomicLong(START.toEpochMilli());

    public void set(Instant now) {
        millis.set(now.toEpochMilli());
    }

    /** Moves the clock, backwards if the duration is negative. */
    public void advance(Duration duration) {
        millis.addAndGet(duration.toMillis());
    }

    @Override
    public long millis() {
        return millis.get();
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }
}
