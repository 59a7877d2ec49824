package dev.cupo.store.shared;

import static dev.cupo.testing.Policies.limit;
import static dev.cupo.testing.Threads.await;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpentKeysTest extends RemoteFixture {
    private static final int FLOOD = 1000;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rate=2/minute",
                "rate=2/month",
                "capacity=2",
                "rate=5/minute cost=2",
                "rate=2/minute ban=1m",
                "rate=2/minute ban=1h"
            })
    void aFloodLeavesTheStoreIdle(String attributes) {
        Limiter limiter = limiter(attributes.split(" ", -1));
        assertThat(admitted(limiter, ANA, 3)).isEqualTo(2);
        advance(ofMillis(1));
        assertThat(admitted(limiter, ANA, FLOOD)).isZero();
        assertThat(remote.stepCalls).hasValueLessThan(20);
    }

    @Test
    void soDoesOneWhoseLimitsTakeSeveralSteps() {
        remote.splitsByLedger = true;
        Limiter limiter = start(limit("a", "rate=100/minute", "key=company") + limit("b", "rate=2/minute"))
                .limiter("a", "b");
        assertThat(admitted(limiter, ANA, FLOOD)).isEqualTo(2);
        assertThat(remote.stepCalls).hasValueLessThan(40);
        assertThat(used(limiter, ANA)).isEqualTo(2);
    }

    @Test
    void whatThisServerChangesAppliesAtOnce() {
        Limiter limiter = limiter("rate=2/minute", "quota.tier.pro=3");
        Decision first = limiter.acquire(ANA);
        assertThat(admitted(limiter, ANA, 10)).isOne();
        first.refund();
        assertThat(admitted(limiter, ANA, 10)).isOne();
        assertThat(admitted(limiter, Facts.of("user", "ana", "tier", "pro"), 10))
                .isOne();
        assertThat(admitted(limiter, ANA, 10)).isZero();
        limiter.reset(ANA);
        assertThat(admitted(limiter, ANA, 10)).isEqualTo(2);
    }

    @Test
    void whatAnotherServerChangesAppliesWithinASecondByEitherClock() {
        Limiter here = limiter("rate=1/minute");
        Limiter there = limiter("rate=1/minute");
        admitted(here, ANA, 10);
        there.reset(ANA);
        advance(ofMillis(500));
        assertThat(admitted(here, ANA, 10)).isOne();
        there.reset(ANA);
        await("the stopped clock is overruled", () -> here.acquire(ANA).allowed());
    }

    @Test
    void aCallerWhoIsSeldomRefusedAlwaysGetsTheStoresAnswer() {
        Limiter here = limiter("rate=1/minute");
        Limiter there = limiter("rate=1/minute");
        admitted(here, ANA, 10);
        here.reset(ANA);
        for (int round = 0; round < 3; round++) {
            assertThat(admitted(here, ANA, 4)).isOne();
            there.reset(ANA);
        }
    }

    @Test
    void aBanThatOneStepBeginsShowsInTheFloodOfAnother() {
        Cupo cupo = start(limit("a", "rate=5/minute", "ban=1h") + limit("b", "rate=1/minute"));
        Limiter both = cupo.limiter("a", "b");
        admitted(both, ANA, 10);
        cupo.limiter("a").acquire(ANA, 5);
        assertThat(both.acquire(ANA).retryAfter()).contains(Duration.ofHours(1));
    }

    /** The embedded store has no such memory, so it says what each answer must be. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "window=sliding",
                "window=fixed",
                "window=anchored",
                "window=smooth",
                "count=attempts",
                "mode=shadow",
                "ban=1s",
                "ban=3s"
            })
    void floodsGetTheAnswersThatTheStoreWouldGive(String attribute) {
        String[] narrow = {"rate=3/2s", attribute};
        String[] broad = {"rate=5/3s", "key=company"};
        String policy = limit("a", narrow) + limit("b", broad);
        Limiter remembering = start(policy).limiter("a", "b");
        Limiter plain = start(policy + "cupo.store=memory").limiter("a", "b");
        Random random = new Random(1);
        for (int burst = 0; burst < 150; burst++) {
            Facts caller = random.nextInt(4) == 0 ? BEN : ANA;
            long cost = random.nextInt(5) == 0 ? 2 : 1;
            for (int call = random.nextInt(12); call > 0; call--) {
                assertThat(story(remembering.acquire(caller, cost))).isEqualTo(story(plain.acquire(caller, cost)));
                advance(random.nextInt(50) == 0 ? ofSeconds(1) : ofMillis(random.nextInt(80)));
            }
        }
        assertThat(remote.stepCalls).hasPositiveValue();
    }

    private static List<Object> story(Decision decision) {
        return List.of(
                decision.refusedBy(),
                decision.retryAfter(),
                decision.standings().stream()
                        .map(standing -> List.of(standing.passed(), standing.remaining(), standing.resetAt()))
                        .toList());
    }
}
