package dev.cupo.suite.app;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicReference;

/** The clock of a test WAR. It stands still until {@link ClockServlet} moves it. */
public final class TestClock implements InstantSource {

    private static final AtomicReference<Instant> NOW = new AtomicReference<>(Instant.parse("2027-02-01T12:00:00Z"));

    static Instant advance(Duration step) {
        return NOW.updateAndGet(now -> now.plus(step));
    }

    @Override
    public Instant instant() {
        return NOW.get();
    }
}
