package dev.cupo.client;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;

/** A clock that moves only when told to, or when the client sleeps. */
final class TestTime implements InstantSource {
    static final Instant START = Instant.parse("2030-03-01T10:00:20.300Z");

    final List<Duration> sleeps = new CopyOnWriteArrayList<>();
    private final AtomicReference<Instant> now = new AtomicReference<>(START);

    @Override
    public Instant instant() {
        return now.get();
    }

    void advance(Duration duration) {
        now.updateAndGet(instant -> instant.plus(duration));
    }

    Duration elapsed() {
        return Duration.between(START, instant());
    }

    ClientPolicy.Builder policy() {
        return ClientPolicy.builder().clock(this).sleeper(duration -> {
            sleeps.add(duration);
            advance(duration);
        });
    }
}
