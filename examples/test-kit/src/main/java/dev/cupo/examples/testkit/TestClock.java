package dev.cupo.examples.testkit;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** A deployment's time, which stands still until a test moves it. */
public final class TestClock implements InstantSource {
    private Instant now;

    TestClock(Instant start) {
        now = start;
    }

    /** Lets time pass. */
    public synchronized void advance(Duration duration) {
        now = now.plus(duration);
    }

    /** Jumps to a moment. */
    public synchronized void set(Instant instant) {
        now = instant;
    }

    @Override
    public synchronized Instant instant() {
        return now;
    }
}
