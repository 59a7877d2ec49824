package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.QuotaOverride;
import dev.cupo.testing.Threads;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A server answers a flood on a spent key from memory, and still sees what gives the key room. */
class FloodTest extends LiveFixture {
    private static final String POLICY = limit("a", "rate=1/hour", "quota.company.initech=2");

    private final Cupo flooded = start(Shared.redis().url(), POLICY);
    private final Limiter here = flooded.limiter("a");
    private final Limiter there = start(Shared.redis().url(), POLICY).limiter("a");
    private Decision spending;

    @BeforeEach
    void spendAndFloodWhileRedisStaysIdle() {
        spending = there.acquire(ANA);
        assertThat(spending.allowed()).isTrue();
        assertThat(Threads.race(4, 2500, thread -> here.acquire(ANA).allowed())).isZero();
        assertThat(flooded.storeStatistics().values())
                .singleElement()
                .satisfies(redis -> assertThat(redis.calls()).isLessThan(100));
        assertThat(events).isEmpty();
    }

    @Test
    void anOverrideAppliesAtOnce() {
        flooded.setOverride(new QuotaOverride("a", "company", "acme", 2, "eva", "a launch", null));
        assertThat(here.acquire(ANA).allowed()).isTrue();
        assertThat(here.acquire(ANA).allowed()).isFalse();
    }

    @Test
    void soDoesTheLargerQuotaOfAnotherFact() {
        Facts promoted = Facts.of("user", "ana", "company", "initech");
        assertThat(here.acquire(promoted).allowed()).isTrue();
        assertThat(here.acquire(promoted).allowed()).isFalse();
    }

    @Test
    void anotherServersRefundAppliesWithinASecond() {
        spending.refund();
        floodUntilAdmitted();
    }

    @Test
    void soDoesItsReset() {
        there.reset(ANA);
        floodUntilAdmitted();
    }

    /** The time is read before each request, so a pause of this JVM cannot fail it. */
    private void floodUntilAdmitted() {
        long deadline = System.nanoTime() + Duration.ofSeconds(1).toNanos();
        for (long sent = System.nanoTime(); !here.acquire(ANA).allowed(); sent = System.nanoTime()) {
            assertThat(deadline - sent).as("time left at a refusal").isPositive();
        }
        assertThat(events).isEmpty();
    }
}
