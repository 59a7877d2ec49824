package dev.cupo.examples.testkit;

import java.time.Instant;
import java.time.InstantSource;
import java.util.Objects;

/** The class that {@code cupo.clock} names. Made inside a WAR, it tells the time of that deployment's test clock. */
public final class DeployedClock implements InstantSource {
    /** Set while a server starts, so that all its threads inherit it. */
    static final ThreadLocal<TestClock> CURRENT = new InheritableThreadLocal<>();

    private final TestClock clock = Objects.requireNonNull(CURRENT.get(), "not on a thread of a deployment");

    @Override
    public Instant instant() {
        return clock.instant();
    }
}
