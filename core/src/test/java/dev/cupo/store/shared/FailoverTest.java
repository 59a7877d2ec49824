package dev.cupo.store.shared;

import static dev.cupo.testing.Policies.limit;
import static dev.cupo.testing.Threads.await;
import static dev.cupo.testing.Threads.race;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Listener;
import dev.cupo.QuotaOverride;
import dev.cupo.Standing;
import dev.cupo.ledger.Amendment;
import dev.cupo.store.StoreException;
import dev.cupo.store.StoreStatistics;
import dev.cupo.store.spi.Records;
import dev.cupo.testing.Logs;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FailoverTest extends RemoteFixture {
    private final List<String> events = new CopyOnWriteArrayList<>();

    @Override
    protected Cupo open(Cupo.Builder builder) {
        return builder.listener(new Listener() {
                    @Override
                    public void onStoreFailure(String store, Exception cause) {
                        events.add("failed");
                    }

                    @Override
                    public void onStoreRecovery(String store) {
                        events.add("recovered");
                    }
                })
                .build();
    }

    @Test
    void aStoreThatIsDownAtTheStartGetsWhatWasCountedWithoutIt() {
        stop();
        Cupo cupo = start(limit("a", "rate=5/minute"));
        Limiter limiter = cupo.limiter("a");
        assertThat(limiter.acquire(ANA).standings()).allMatch(Standing::unchecked);
        assertThat(admitted(limiter, ANA, 9)).isEqualTo(4);
        assertThat(cupo.failingStores()).singleElement().asString().doesNotContain("hunter2");

        restart(cupo);
        Decision decision = limiter.acquire(ANA);
        assertThat(decision.allowed()).isFalse();
        assertThat(decision.standings()).noneMatch(Standing::unchecked);
        assertThat(used(limiter, ANA)).isEqualTo(5);
    }

    @Test
    void anOutageIsToldOnceAndOnlyProbesReachTheStore() {
        Cupo cupo = start(limit("a", "rate=1000/minute"));
        Limiter limiter = cupo.limiter("a");
        stop();
        assertThat(race(8, 50, thread -> limiter.acquire(ANA).allowed())).isEqualTo(400);
        await("two probes have failed", () -> remote.probes.get() >= 2);
        assertThat(remote.stepCalls).hasValue(1);

        restart(cupo);
        await("the recovery is told", () -> events.size() > 1);
        assertThat(events).containsExactly("failed", "recovered");
        assertThat(used(limiter, ANA)).isEqualTo(400);
        StoreStatistics statistics = cupo.storeStatistics().values().iterator().next();
        assertThat(statistics.outages()).isOne();
        assertThat(statistics.failures()).isPositive().isLessThan(statistics.calls());
        assertThat(statistics.longestTime()).isPositive().isLessThan(statistics.totalTime());
    }

    @Test
    void aStepWhoseReplyIsLostIsNeitherRepeatedNorRefunded() {
        Cupo cupo = start(limit("a", "rate=5/minute"));
        Limiter limiter = cupo.limiter("a");
        remote.losesReply = true;
        Decision inDoubt = limiter.acquire(ANA);
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(3);

        restart(cupo);
        inDoubt.refund();
        assertThat(used(limiter, ANA)).isEqualTo(2);
    }

    @Test
    void unitsThatReturnDuringTheOutageAreNotAdded() {
        Cupo cupo = start(limit("a", "rate=5/minute"));
        Limiter limiter = cupo.limiter("a");
        stop();
        Decision old = limiter.acquire(ANA, 3);
        advance(ofSeconds(40));
        limiter.acquire(ANA);
        advance(ofSeconds(20));

        restart(cupo);
        old.refund();
        assertThat(used(limiter, ANA)).isOne();
    }

    @Test
    void refundsFindTheirUnitsWhereverTheyAre() {
        Cupo cupo = start(limit("a", "rate=100/month"));
        Limiter limiter = cupo.limiter("a");
        Decision stored = limiter.acquire(ANA, 1);
        stop();
        Decision refundedEarly = limiter.acquire(ANA, 2);
        Decision refundedLate = limiter.acquire(ANA, 4);
        limiter.acquire(ANA, 8);
        stored.refund();
        refundedEarly.refund();
        assertThat(used(limiter, ANA)).isEqualTo(12);

        restart(cupo);
        refundedLate.refund();
        await("the kept refund is sent", () -> used(limiter, ANA) == 8);
    }

    @Test
    void aRefundWhoseReplyIsLostIsNotRepeated() {
        Cupo cupo = start(limit("a", "rate=100/month"));
        Limiter limiter = cupo.limiter("a");
        limiter.acquire(ANA);
        Decision decision = limiter.acquire(ANA);
        remote.losesReply = true;
        decision.refund();

        restart(cupo);
        closeEngines();
        assertThat(remote.amendments).containsExactly(Amendment.REFUND);
    }

    @Test
    void slotsTakenInAnOutageMoveToTheStoreAndAreFreedThere() {
        Cupo cupo = start(limit("a", "concurrent=2"));
        Limiter limiter = cupo.limiter("a");
        stop();
        limiter.acquire(ANA).close();
        Decision first = limiter.acquire(ANA);
        Decision second = limiter.acquire(ANA);
        assertThat(limiter.acquire(ANA).allowed()).isFalse();

        restart(cupo);
        assertThat(used(limiter, ANA)).isEqualTo(2);
        first.close();
        assertThat(used(limiter, ANA)).isOne();
        second.close();
        assertThat(used(limiter, ANA)).isZero();
    }

    @Test
    void aFloorIsAddedWithItsQuota() {
        Cupo cupo = start(limit("a", "rate=3/minute", "key=company", "floor=2", "floor-key=user"));
        Limiter limiter = cupo.limiter("a");
        stop();
        assertThat(admitted(limiter, ANA, 5)).isEqualTo(3);
        assertThat(admitted(limiter, BEN, 1)).isOne();

        restart(cupo);
        assertThat(admitted(limiter, ANA, 5)).isZero();
        assertThat(admitted(limiter, BEN, 5)).isOne();
    }

    @Test
    void eachLimitFollowsItsOwnPolicyAllOrNothing() {
        Cupo cupo = start(limit("allows", "rate=1/minute", "on-failure=allow")
                + limit("counts", "rate=2/minute")
                + limit("refuses", "capacity=9")
                + limit("shadow", "rate=9/minute", "on-failure=refuse", "mode=shadow"));
        stop();
        Decision refused = cupo.limiter("allows", "counts", "refuses").acquire(ANA);
        assertThat(refused.refusedBy()).contains("refuses");
        assertThat(refused.verdict().orElseThrow().reported().reason()).isEqualTo(Standing.Reason.STORE_FAILURE);
        assertThat(refused.retryAfter()).contains(ofSeconds(5));
        assertThat(refused.standings()).allMatch(Standing::unchecked);
        assertThat(admitted(cupo.limiter("allows", "counts", "shadow"), ANA, 5)).isEqualTo(2);

        restart(cupo);
        assertThat(List.of("allows", "counts", "refuses", "shadow"))
                .map(name -> used(cupo.limiter(name), ANA))
                .containsExactly(0L, 2L, 0L, 0L);
    }

    @Test
    void aChargeForWorkDoneIsKeptEvenByALimitThatRefuses() {
        Cupo cupo = start(limit("a", "capacity=100"));
        Limiter limiter = cupo.limiter("a");
        stop();
        limiter.charge(ANA, 7);
        limiter.charge(ANA, 20).refund();

        restart(cupo);
        assertThat(used(limiter, ANA)).isEqualTo(7);
    }

    @Test
    void whatCannotWaitFailsAtOnce() {
        Cupo cupo = start(limit("a", "capacity=9"));
        Limiter limiter = cupo.limiter("a");
        stop();
        assertThatThrownBy(() -> limiter.release(ANA, 1)).isInstanceOf(StoreException.class);
        assertThatThrownBy(() -> limiter.reset(ANA)).isInstanceOf(StoreException.class);
        assertThatThrownBy(() -> limiter.pardon(ANA)).isInstanceOf(StoreException.class);
        assertThatThrownBy(() -> cupo.scan("a", usage -> {})).isInstanceOf(StoreException.class);
        assertThatThrownBy(() -> cupo.engine().records(remote.location).get("any", 0))
                .isInstanceOf(StoreException.class);
    }

    @Test
    void aSecondOutageGrantsNoFreshQuotaButKnowsOfAReset() {
        Cupo cupo = start(limit("a", "rate=2/minute"));
        Limiter limiter = cupo.limiter("a");
        stop();
        limiter.acquire(ANA, 2);
        limiter.acquire(BEN, 2);
        restart(cupo);
        limiter.reset(BEN);

        stop();
        assertThat(admitted(limiter, ANA, 3)).isZero();
        assertThat(admitted(limiter, BEN, 3)).isEqualTo(2);
    }

    @Test
    void aDeadNodeLeavesTheOthersInService() {
        Cupo cupo = start(limit("a", "rate=5/minute"));
        Limiter limiter = cupo.limiter("a");
        Facts far = Facts.of("user", "farid");
        remote.stopped.add(FakeRemote.FAR);
        assertThat(limiter.acquire(far).standings()).allMatch(Standing::unchecked);
        assertThat(limiter.acquire(ANA).standings()).noneMatch(Standing::unchecked);

        restart(cupo);
        assertThat(used(limiter, far)).isOne();
    }

    @Test
    void aReleaseThatADeadNodeTurnedDownCanBeRetriedWithItsId() {
        Cupo cupo = start(limit("a", "capacity=5"));
        Limiter limiter = cupo.limiter("a");
        Facts far = Facts.of("user", "farid");
        limiter.acquire(far, 5);
        remote.stopped.add(FakeRemote.FAR);
        assertThatThrownBy(() -> limiter.release(far, 2, "job")).isInstanceOf(StoreException.class);

        restart(cupo);
        limiter.release(far, 2, "job");
        limiter.release(far, 2, "job");
        assertThat(used(limiter, far)).isEqualTo(3);
    }

    @Test
    void aSlotIsRenewedUntilItIsFreed() {
        Limiter limiter = limiter("concurrent=2", "lease=30s");
        Decision freed = limiter.acquire(ANA);
        limiter.acquire(ANA);
        advance(ofSeconds(10));
        await("both are renewed", () -> remote.amendments.size() == 2);
        freed.close();
        advance(ofSeconds(10));
        await("one is renewed again", () -> remote.amendments.size() == 4);
        closeEngines();
        assertThat(remote.amendments)
                .containsExactly(Amendment.RENEW, Amendment.RENEW, Amendment.REFUND, Amendment.RENEW);
    }

    @Test
    void overridesThatCannotBeReadAreToldOfOnceAndNeverOverwritten() {
        String policy = limit("a", "rate=5/minute");
        try (Cupo newer = start(policy)) {
            newer.engine().records(remote.location).replace("overrides", null, new byte[] {2}, Records.FOREVER, 0);
        }
        try (Logs logs = new Logs()) {
            Cupo cupo = start(policy);
            assertThat(admitted(cupo.limiter("a"), ANA, 9)).isEqualTo(5);
            assertThatThrownBy(() -> cupo.setOverride(new QuotaOverride("a", "user", "ana", 9, "eva", "why", null)))
                    .isInstanceOf(StoreException.class);
            assertThat(logs.lines()).singleElement().asString().contains("WARNING", "overrides", "format 2");
        }
    }

    @Test
    void limitsThatCountNothingInAnOutageDecideAlone() {
        Cupo cupo = start(limit("allows", "rate=1/minute", "on-failure=allow") + limit("refuses", "capacity=9"));
        stop();
        assertThat(admitted(cupo.limiter("allows"), ANA, 3)).isEqualTo(3);
        assertThat(admitted(cupo.limiter("refuses"), ANA, 3)).isZero();
    }

    @Test
    void aCapacityThatTheStoreHasTakenOverIsNoLongerHeldHere() {
        Cupo cupo = start(limit("a", "capacity=2", "on-failure=local"));
        Limiter limiter = cupo.limiter("a");
        stop();
        assertThat(admitted(limiter, ANA, 3)).isEqualTo(2);
        restart(cupo);
        assertThat(used(limiter, ANA)).isEqualTo(2);
        limiter.release(ANA, 2);

        stop();
        assertThat(admitted(limiter, ANA, 3)).isEqualTo(2);
    }

    @Test
    void theStoreHasTheFirstInstalmentBeforeItServesAgainAndTheRestSoonAfter() {
        Cupo cupo = start(limit("a", "rate=5/minute"));
        CompletableFuture<Long> atRecovery = new CompletableFuture<>();
        cupo.addListener(new Listener() {
            @Override
            public void onStoreRecovery(String store) {
                atRecovery.complete(keys(cupo));
            }
        });
        stop();
        Limiter limiter = cupo.limiter("a");
        IntStream.range(0, 5100).forEach(user -> limiter.acquire(Facts.of("user", "u" + user)));

        restart(cupo);
        assertThat(atRecovery.join()).isEqualTo(5000);
        await("the rest is added", () -> keys(cupo) == 5100);
    }

    private static long keys(Cupo cupo) {
        LongAdder keys = new LongAdder();
        cupo.scan("a", usage -> keys.increment());
        return keys.sum();
    }

    @Test
    void aNodeThatReturnsDoesNotWaitForWhatAnotherIsOwed() {
        Limiter limiter = limiter("rate=5/minute");
        remote.stopped.addAll(List.of(FakeRemote.NEAR, FakeRemote.FAR));
        IntStream.range(0, 50).forEach(user -> limiter.acquire(Facts.of("user", "far" + user)));
        limiter.acquire(ANA, 3);

        remote.stopped.remove(FakeRemote.NEAR);
        await("it serves", () -> !limiter.peek(ANA).standings().get(0).unchecked());
        assertThat(used(limiter, ANA)).isEqualTo(3);
    }

    @Test
    void aSlotTakenInAnOutageIsRenewedInTheStore() {
        Cupo cupo = start(limit("a", "concurrent=2", "lease=30s"));
        stop();
        cupo.limiter("a").acquire(ANA);
        restart(cupo);
        advance(ofSeconds(10));
        await("it is renewed", () -> remote.amendments.contains(Amendment.RENEW));
    }

    @Test
    void aLateRefundReachesTheFloorToo() {
        Cupo cupo = start(limit("a", "rate=3/minute", "key=company", "floor=2", "floor-key=user"));
        Limiter limiter = cupo.limiter("a");
        stop();
        Decision refunded = limiter.acquire(ANA, 2);
        restart(cupo);
        refunded.refund();
        assertThat(admitted(limiter, BEN, 5)).isEqualTo(3);
        assertThat(admitted(limiter, ANA, 5)).isEqualTo(2);
    }
}
