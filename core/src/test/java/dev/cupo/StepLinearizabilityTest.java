package dev.cupo;

import static dev.cupo.testing.Policies.limit;

import dev.cupo.policy.Policy;
import dev.cupo.testing.TestClock;
import dev.cupo.testing.Threads;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.junit.jupiter.api.Test;

/** Explores the interleavings of steps that share some of their ledgers: each must look as if it ran alone. */
public class StepLinearizabilityTest {
    private static final Policy POLICY = policy();
    private static final Facts ANA = Facts.of("user", "ana");
    private static final Facts BEN = Facts.of("user", "ben");

    private final Cupo cupo =
            Cupo.builder().clock(new TestClock()).threads(Threads.IDLE).build(POLICY);
    private final Limiter both = cupo.limiter("all", "each", "each-day");
    private final Limiter all = cupo.limiter("all");
    private final Limiter each = cupo.limiter("each");

    private final Limiter daily = cupo.limiter("each-day");
    private final Limiter apart = cupo.limiter("all", "each-day");

    private static Policy policy() {
        try (Cupo cupo = Cupo.builder()
                .properties("cupo.facts = user\ncupo.store.max-keys = 16\n")
                .properties(limit("all", "rate=3/minute", "key=global") + limit("each", "rate=2/minute"))
                .properties(limit("each-day", "rate=3/day"))
                .build()) {
            return cupo.engine().policy();
        }
    }

    private static long outcome(Decision decision) {
        return decision.allowed() ? decision.remaining() : -1;
    }

    @Operation
    public long anaTakesBoth() {
        return outcome(both.acquire(ANA));
    }

    @Operation
    public long benTakesTwoOfBoth() {
        return outcome(both.acquire(BEN, 2));
    }

    @Operation
    public long anaTakesHerOwn() {
        return outcome(each.acquire(ANA));
    }

    @Operation
    public long anyoneTakesTheShared() {
        return outcome(all.acquire(BEN));
    }

    @Operation
    public long anaTakesWhatFollowsHerOwn() {
        return outcome(daily.acquire(ANA));
    }

    @Operation
    public long anaTakesThatAfterTheShared() {
        return outcome(apart.acquire(ANA));
    }

    @Test
    void stepsOverSeveralLedgersAreAtomic() {
        new ModelCheckingOptions()
                .iterations(5)
                .invocationsPerIteration(80)
                .threads(2)
                .actorsBefore(1)
                .actorsPerThread(2)
                .actorsAfter(2)
                .check(StepLinearizabilityTest.class);
    }
}
