package dev.cupo.testing;

import static dev.cupo.testing.Policies.limit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.AuditEntry;
import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.QuotaOverride;
import dev.cupo.Standing;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.spi.Records;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store does, as seen through the public API. */
public abstract class StoreContract extends StoreFixture {
    private static final Facts ANA = Facts.of("user", "ana", "company", "acme");
    private static final Facts BEN = Facts.of("user", "ben", "company", "acme");

    /** A limit of ten in each window, as attributes with spaces between them. */
    protected static List<String> windows() {
        return List.of(
                "rate=10/minute window=sliding",
                "rate=10/minute window=fixed",
                "rate=10/minute window=anchored",
                "rate=10/minute window=smooth");
    }

    protected static List<String> kinds() {
        List<String> kinds = new ArrayList<>(windows());
        kinds.addAll(List.of("rate=10/month", "concurrent=10", "capacity=10"));
        return kinds;
    }

    private Limiter limiter(String attributes) {
        return start(limit("a", attributes.split(" ", -1))).limiter("a");
    }

    /** Two engines on a shared store; else one, twice. */
    private List<Cupo> servers(String policy) {
        Cupo first = start(policy);
        return List.of(first, isShared() ? start(policy) : first);
    }

    private List<Limiter> limiters(String policy, String... names) {
        return servers(policy).stream().map(cupo -> cupo.limiter(names)).toList();
    }

    private static long admitted(Limiter limiter, Facts facts, int calls) {
        return IntStream.range(0, calls)
                .filter(call -> limiter.acquire(facts).allowed())
                .count();
    }

    private static long used(Limiter limiter, Facts facts) {
        return limiter.peek(facts).standings().get(0).used();
    }

    private static List<KeyUsage> scan(Cupo cupo, String limit) {
        List<KeyUsage> usages = new ArrayList<>();
        cupo.scan(limit, usages::add);
        return usages;
    }

    @ParameterizedTest
    @MethodSource("kinds")
    public void admitsTheQuotaToEachKey(String kind) {
        Limiter limiter = limiter(kind);
        for (int left = 9; left >= 0; left--) {
            Decision decision = limiter.acquire(ANA);
            assertThat(decision.allowed()).isTrue();
            assertThat(decision.remaining()).isEqualTo(left);
            assertThat(decision.standings()).noneMatch(Standing::unchecked);
        }
        assertThat(limiter.acquire(ANA).refusedBy()).contains("a");
        assertThat(limiter.acquire(BEN).remaining()).isEqualTo(9);
    }

    @Test
    public void slidingUnitsReturnOnePeriodAfterEachWasTaken() {
        Limiter limiter = limiter("rate=3/minute");
        limiter.acquire(ANA);
        advance(ofSeconds(20));
        assertThat(limiter.acquire(ANA, 2).resetAfter()).contains(ofSeconds(40));
        assertThat(limiter.acquire(ANA, 2).retryAfter()).contains(ofSeconds(60));
        advance(ofMillis(39_999));
        assertThat(limiter.acquire(ANA).retryAfter()).contains(ofMillis(1));
        advance(ofMillis(1));
        assertThat(admitted(limiter, ANA, 3)).isEqualTo(1);
    }

    @Test
    public void fixedUnitsReturnAtTheBoundary() {
        Limiter limiter = limiter("rate=3/minute window=fixed");
        advance(ofSeconds(45));
        limiter.acquire(ANA, 3);
        assertThat(limiter.acquire(ANA).retryAfter()).contains(ofSeconds(15));
        advance(ofSeconds(15));
        assertThat(admitted(limiter, ANA, 4)).isEqualTo(3);
        assertThat(limiter.acquire(ANA).retryAfter()).contains(ofSeconds(60));
    }

    @Test
    public void anchoredUnitsReturnWithTheFirst() {
        Limiter limiter = limiter("rate=3/minute window=anchored");
        advance(ofSeconds(45));
        limiter.acquire(ANA);
        advance(ofSeconds(50));
        limiter.acquire(ANA, 2);
        assertThat(limiter.acquire(ANA, 3).retryAfter()).contains(ofSeconds(10));
        advance(ofSeconds(10));
        assertThat(admitted(limiter, ANA, 4)).isEqualTo(3);
    }

    @Test
    public void smoothUnitsReturnOneByOneUpToTheBurst() {
        Limiter limiter = limiter("rate=7/minute window=smooth burst=2");
        assertThat(admitted(limiter, ANA, 3)).isEqualTo(2);
        assertThat(limiter.acquire(ANA).retryAfter()).contains(ofMillis(8572));
        advance(ofMillis(8571));
        assertThat(limiter.acquire(ANA).allowed()).isFalse();
        advance(ofMillis(1));
        assertThat(admitted(limiter, ANA, 2)).isEqualTo(1);
        advance(ofDays(1));
        assertThat(admitted(limiter, ANA, 3)).isEqualTo(2);
    }

    @Test
    public void aMonthEndsAtMidnightInItsZone() {
        Limiter limiter = limiter("rate=5/month zone=America/Bogota");
        limiter.acquire(ANA, 5);
        moveTo(Instant.parse("2027-03-01T04:59:59Z"));
        Decision refused = limiter.acquire(ANA);
        assertThat(refused.allowed()).isFalse();
        assertThat(refused.retryAfter()).isEmpty();
        advance(ofSeconds(1));
        assertThat(limiter.acquire(ANA).standings().get(0).resetAt()).contains(Instant.parse("2027-04-01T05:00:00Z"));
        assertThat(used(limiter, ANA)).isEqualTo(1);
    }

    @Test
    public void aSlotIsFreedOnce() {
        Limiter limiter = limiter("concurrent=2 lease=20s");
        Decision first = limiter.acquire(ANA);
        limiter.acquire(ANA);
        assertThat(limiter.acquire(ANA).retryAfter().orElseThrow()).isBetween(ofMillis(1), ofSeconds(20));
        first.close();
        first.close();
        first.refund();
        assertThat(admitted(limiter, ANA, 3)).isEqualTo(1);
    }

    @Test
    public void aSlotThatOutlivesItsLeaseFreesNoOther() {
        Limiter limiter = limiter("concurrent=1 lease=1h");
        Decision old = limiter.acquire(ANA);
        advance(Duration.ofHours(2));
        long whileOpen = admitted(limiter, ANA, 2);
        old.close();
        assertThat(whileOpen + admitted(limiter, ANA, 2)).isEqualTo(1);
    }

    @Test
    public void aCapacityReturnsOnlyByRelease() {
        Limiter limiter = limiter("capacity=10");
        limiter.acquire(ANA, 8).close();
        advance(ofDays(400));
        Decision batch = limiter.acquire(ANA, 3);
        assertThat(batch.allowed()).isFalse();
        assertThat(batch.retryAfter()).isEmpty();
        limiter.release(ANA, 5);
        assertThat(used(limiter, ANA)).isEqualTo(3);
        limiter.release(ANA, Long.MAX_VALUE);
        limiter.release(BEN, 1);
        assertThat(admitted(limiter, ANA, 11)).isEqualTo(10);
        assertThat(admitted(limiter, BEN, 11)).isEqualTo(10);
    }

    @Test
    public void aReleaseWithAnIdCountsOnceForEachKey() {
        List<Limiter> limiters = limiters(limit("a", "capacity=10"), "a");
        Limiter limiter = limiters.get(0);
        limiter.acquire(ANA, 10);
        limiter.acquire(BEN, 10);
        limiters.forEach(server -> server.release(ANA, 2, "job-1"));
        limiter.release(ANA, 3, "job-2");
        limiter.release(BEN, 1, "job-1");
        assertThat(used(limiter, ANA)).isEqualTo(5);
        assertThat(used(limiter, BEN)).isEqualTo(9);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    public void anOversizedCostIsRefusedWithNoRetryTime(String kind) {
        Limiter limiter = limiter(kind);
        Decision oversized = limiter.acquire(ANA, 11);
        assertThat(oversized.allowed()).isFalse();
        assertThat(oversized.retryAfter()).isEmpty();
        assertThat(limiter.acquire(ANA, 10).allowed()).isTrue();
        Decision largest = limiter.acquire(ANA, Long.MAX_VALUE);
        assertThat(largest.allowed()).isFalse();
        assertThat(largest.retryAfter()).isEmpty();
        assertThat(used(limiter, ANA)).isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rate=1000000000000000/day", "capacity=1000000000000000"})
    public void theLargestQuotaIsCountedToTheUnit(String kind) {
        Limiter limiter = limiter(kind);
        assertThat(limiter.acquire(ANA, 999_999_999_999_997L).remaining()).isEqualTo(3);
        assertThat(admitted(limiter, ANA, 4)).isEqualTo(3);
    }

    @ParameterizedTest
    @MethodSource("windows")
    public void hugeAttemptsDoNotOverflow(String window) {
        Limiter limiter = limiter(window + " count=attempts");
        for (int i = 0; i < 5; i++) {
            assertThat(limiter.acquire(ANA, Long.MAX_VALUE).allowed()).isFalse();
            advance(ofMillis(1));
        }
        assertThat(limiter.acquire(ANA).allowed()).isFalse();
    }

    @Test
    public void refusedAttemptsCountAndLengthenTheWait() {
        Limiter limiter = limiter("rate=2/minute count=attempts");
        for (int i = 0; i < 2; i++) {
            limiter.acquire(ANA);
            advance(ofSeconds(10));
        }
        assertThat(limiter.acquire(ANA).retryAfter()).contains(ofSeconds(50));
        assertThat(used(limiter, ANA)).isEqualTo(3);
        advance(ofSeconds(50));
        assertThat(limiter.acquire(ANA).allowed()).isTrue();
    }

    @Test
    public void aNarrowLimitDoesNotDrainABroadOne() {
        Limiter limiter = start(limit("company", "rate=4/minute", "key=company") + limit("key", "rate=2/minute"))
                .limiter("key", "company");
        assertThat(admitted(limiter, ANA, 10)).isEqualTo(2);
        assertThat(admitted(limiter, BEN, 10)).isEqualTo(2);
    }

    @Test
    public void twoLimitsWithOneKeyCountApart() {
        Cupo cupo = start(limit("a", "rate=100/minute") + limit("b", "rate=2/minute"));
        assertThat(admitted(cupo.limiter("a"), ANA, 5)).isEqualTo(5);
        assertThat(admitted(cupo.limiter("b"), ANA, 5)).isEqualTo(2);
    }

    @Test
    public void aFloorAdmitsItsMemberWhenTheBandIsSpent() {
        Limiter limiter = limiter("rate=5/minute key=company floor=2 floor-key=user");
        assertThat(admitted(limiter, ANA, 10)).isEqualTo(5);
        advance(ofSeconds(10));
        assertThat(admitted(limiter, BEN, 10)).isEqualTo(2);
        assertThat(used(limiter, BEN)).isEqualTo(7);
        assertThat(limiter.acquire(BEN).retryAfter()).contains(ofSeconds(50));
    }

    @Test
    public void aBanOutlastsTheWindowAndIsNotRenewedByKnocking() {
        Limiter limiter = limiter("rate=1/minute ban=10m");
        limiter.acquire(ANA);
        assertThat(limiter.acquire(ANA).retryAfter()).contains(ofMinutes(10));
        advance(ofMinutes(9));
        assertThat(limiter.acquire(ANA).retryAfter()).contains(ofMinutes(1));
        assertThat(limiter.acquire(BEN).allowed()).isTrue();
        advance(ofMinutes(1));
        assertThat(limiter.acquire(ANA).allowed()).isTrue();
    }

    @Test
    public void aPardonLiftsTheBanAndAResetTheUsageToo() {
        Limiter limiter = limiter("rate=3/minute ban=10m");
        limiter.acquire(ANA, 2);
        limiter.acquire(ANA, 2);
        assertThat(limiter.peek(ANA).allowed()).isFalse();
        limiter.pardon(ANA);
        assertThat(admitted(limiter, ANA, 3)).isEqualTo(1);
        limiter.reset(ANA);
        assertThat(admitted(limiter, ANA, 4)).isEqualTo(3);
    }

    @Test
    public void shadowRefusesNothingAndIsChargedOnlyWithRoom() {
        Cupo cupo = start(limit("real", "rate=10/minute") + limit("trial", "rate=2/minute", "mode=shadow"));
        Limiter limiter = cupo.limiter("real", "trial");
        for (int left = 9; left >= 5; left--) {
            assertThat(limiter.acquire(ANA).remaining()).isEqualTo(left);
        }
        assertThat(cupo.statistics("trial").shadowRefused()).isEqualTo(3);
        assertThat(used(cupo.limiter("trial"), ANA)).isEqualTo(2);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    public void aRefundCountsOnce(String kind) {
        Limiter limiter = limiter(kind);
        limiter.acquire(ANA, 4);
        Decision decision = limiter.acquire(ANA, 3);
        decision.refund();
        decision.refund();
        limiter.acquire(ANA, 7).refund();
        assertThat(used(limiter, ANA)).isEqualTo(4);
    }

    @ParameterizedTest
    @MethodSource("windows")
    public void aLateRefundGoesNowhere(String window) {
        Limiter limiter = limiter(window);
        Decision old = limiter.acquire(ANA, 3);
        advance(ofMinutes(1));
        limiter.acquire(ANA, 10);
        old.refund();
        assertThat(used(limiter, ANA)).isEqualTo(10);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    public void aRefundAfterAResetFreesNothing(String kind) {
        Limiter limiter = limiter(kind);
        Decision old = limiter.acquire(ANA, 3);
        limiter.reset(ANA);
        Decision fresh = limiter.acquire(ANA, 5);
        old.refund();
        assertThat(used(limiter, ANA)).isEqualTo(5);
        fresh.refund();
        assertThat(used(limiter, ANA)).isZero();
    }

    @Test
    public void aRefundReturnsToTheHoldThatItCameFrom() {
        Limiter limiter = limiter("rate=3/minute");
        Decision oldest = limiter.acquire(ANA);
        advance(ofSeconds(10));
        Decision middle = limiter.acquire(ANA);
        advance(ofSeconds(10));
        limiter.acquire(ANA);
        middle.refund();
        assertThat(limiter.peek(ANA, 2).retryAfter()).contains(ofSeconds(40));
        oldest.refund();
        assertThat(limiter.peek(ANA, 3).retryAfter()).contains(ofSeconds(60));
    }

    @Test
    public void aPeekTakesNothingAndBansNobody() {
        Limiter limiter = limiter("rate=2/minute count=attempts ban=1h");
        assertThat(limiter.peek(ANA).remaining()).isEqualTo(2);
        assertThat(limiter.peek(ANA, 3).allowed()).isFalse();
        assertThat(admitted(limiter, ANA, 2)).isEqualTo(2);
    }

    @ParameterizedTest
    @MethodSource("windows")
    public void aChargeMayExceedTheQuota(String window) {
        Limiter limiter = limiter(window);
        Decision charge = limiter.charge(ANA, 25);
        assertThat(charge.allowed()).isTrue();
        assertThat(used(limiter, ANA)).isEqualTo(25);
        assertThat(limiter.acquire(ANA).allowed()).isFalse();
        charge.refund();
        assertThat(used(limiter, ANA)).isZero();
    }

    @ParameterizedTest
    @MethodSource("kinds")
    public void usageOutlivesAChangeOfQuota(String kind) {
        Limiter limiter = limiter(kind + " quota.tier.high=20 quota.tier.low=5 quota.tier.top=unlimited");
        limiter.acquire(ANA, 8);
        assertThat(limiter.acquire(ANA.with("tier", "high")).remaining()).isEqualTo(11);
        Decision lowered = limiter.acquire(ANA.with("tier", "low"));
        assertThat(lowered.allowed()).isFalse();
        assertThat(lowered.remaining()).isZero();
        assertThat(used(limiter, ANA.with("tier", "high"))).isEqualTo(9);
        assertThat(limiter.acquire(ANA.with("tier", "top"), 100).remaining()).isEqualTo(Long.MAX_VALUE);
        assertThat(used(limiter, ANA)).isEqualTo(109);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    public void usageOutlivesReloadsThatChangeTheQuota(String kind) {
        IntFunction<String> quota =
                units -> limit("a", kind.replace("=10", "=" + units).split(" ", -1));
        Cupo cupo = start(quota.apply(10));
        Limiter limiter = cupo.limiter("a");
        limiter.acquire(ANA, 8);
        reload(cupo, quota.apply(20));
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(11);
        reload(cupo, quota.apply(5));
        Decision lowered = limiter.acquire(ANA);
        assertThat(lowered.allowed()).isFalse();
        assertThat(lowered.remaining()).isZero();
        reload(cupo, quota.apply(20));
        assertThat(used(limiter, ANA)).isEqualTo(9);
    }

    @ParameterizedTest
    @MethodSource("windows")
    public void aClockThatStepsBackGrantsNothing(String window) {
        Limiter limiter = limiter(window);
        limiter.acquire(ANA, 5);
        advance(ofMinutes(-5));
        assertThat(admitted(limiter, ANA, 10)).isEqualTo(5);
        advance(ofMinutes(5));
        assertThat(limiter.acquire(ANA).allowed()).isFalse();
        advance(ofMinutes(1));
        assertThat(admitted(limiter, ANA, 11)).isEqualTo(10);
    }

    @Test
    public void slidingIsExactTo1024HoldsAndNeverEarlyAbove() {
        int holds = 1200;
        long period = ofMinutes(10).toMillis();
        Limiter limiter = limiter("rate=" + holds + "/10m");
        for (int i = 0; i < holds; i++) {
            assertThat(limiter.acquire(ANA).allowed()).isTrue();
            advance(ofMillis(7));
        }
        for (int nth : List.of(1, 2, 500, 1023, 1024, 1025, 1100, holds)) {
            long exact = period - 7L * (holds - nth + 1);
            assertThat(limiter.peek(ANA, nth).retryAfter().orElseThrow().toMillis())
                    .as("the wait for hold %d", nth)
                    .isBetween(exact, nth <= 1024 ? exact : exact + period / 1000);
        }
        advance(ofMillis(period - 7L * (holds - 1023)));
        assertThat(used(limiter, ANA)).isEqualTo(holds - 1024);
    }

    @Test
    public void oddKeysCountApart() {
        Limiter limiter = limiter("rate=1/minute key=company,user");
        String lengthy = "x".repeat(100_000);
        List<Facts> callers = new ArrayList<>(
                List.of(Facts.of("company", "a|b", "user", "c"), Facts.of("company", "a", "user", "b|c")));
        for (String user : List.of(
                "a",
                "A",
                "a ",
                "a:b",
                "{a}",
                "%7ba%7d",
                "*",
                "a\r\nb",
                "\0",
                "ñ€😀",
                "?",
                "\uD800",
                lengthy,
                lengthy + "y")) {
            callers.add(Facts.of("company", "acme", "user", user));
        }
        callers.add(Facts.of("ip", "192.0.2.1"));
        callers.add(Facts.of("company", "~address", "user", "192.0.2.1"));
        assertThat(callers).allMatch(caller -> admitted(limiter, caller, 2) == 1);
    }

    @Test
    public void aScanListsUsageAndBans() {
        Cupo cupo = start(limit("a", "rate=3/minute", "ban=10m") + limit("ab", "rate=3/minute"));
        Limiter limiter = cupo.limiter("a");
        cupo.limiter("ab").acquire(ANA);
        limiter.acquire(ANA, 2);
        admitted(limiter, BEN, 4);
        limiter.acquire(Facts.of("user", "refunded")).refund();
        assertThat(scan(cupo, "a"))
                .containsExactlyInAnyOrder(
                        new KeyUsage("ana", 2, Duration.ZERO), new KeyUsage("ben", 3, ofMinutes(10)));
        advance(ofMinutes(1));
        assertThat(scan(cupo, "a")).containsExactly(new KeyUsage("ben", 0, ofMinutes(9)));
    }

    @Test
    public void aScanShowsNothingThatAClientSent() {
        Cupo cupo = start(limit("a", "rate=3/minute", "key=bearer"));
        Decision decision = cupo.limiter("a").acquire(Facts.of("bearer", "sesame"));
        assertThat(scan(cupo, "a"))
                .extracting(KeyUsage::key)
                .containsExactly(decision.standings().get(0).key())
                .allMatch(key -> key.matches("[0-9a-f]{32}"));
    }

    @Test
    public void namespacesCountApart() {
        String policy = limit("a", "rate=1/minute");
        start(policy).limiter("a").acquire(ANA);
        closeEngines();
        assertThat(start(policy).limiter("a").acquire(ANA).allowed()).isTrue();
    }

    @ParameterizedTest
    @MethodSource("kinds")
    public void racingCallsGetExactlyTheQuota(String kind) {
        List<Limiter> servers = limiters(limit("a", kind.split(" ", -1)), "a");
        assertThat(Threads.race(
                        100, 1, thread -> servers.get(thread % 2).acquire(ANA).allowed()))
                .isEqualTo(10);
    }

    @Test
    public void racingCallsOnSeveralLimitsAreChargedAllOrNothing() {
        String policy = limit("company", "rate=30/minute", "key=company") + limit("key", "rate=10/minute");
        List<Cupo> servers = servers(policy);
        long admitted = Threads.race(
                8,
                25,
                thread -> servers.get(thread % 2)
                        .limiter("company", "key")
                        .acquire(ANA.with("user", "u" + thread / 2))
                        .allowed());
        assertThat(admitted).isBetween(decidesInOneStep() ? 30L : 10L, 30L);
        assertThat(used(servers.get(0).limiter("company"), ANA)).isEqualTo(admitted);
        assertThat(scan(servers.get(0), "key").stream()
                        .mapToLong(KeyUsage::used)
                        .sum())
                .isEqualTo(admitted);
    }

    @Test
    public void callsInOneMillisecondAllCountAndAllReturn() {
        List<Limiter> servers = limiters(limit("a", "rate=5/minute"), "a");
        for (int round = 0; round < 2; round++) {
            assertThat(admitted(servers.get(0), ANA, 3) + admitted(servers.get(1), ANA, 3))
                    .isEqualTo(5);
            advance(ofMinutes(1));
        }
    }

    @Test
    public void aBusyKeyLosesNoCall() {
        List<Limiter> servers = limiters(limit("a", "rate=1000000/minute"), "a");
        assertThat(Threads.race(
                        16, 500, thread -> servers.get(thread % 2).acquire(ANA).allowed()))
                .isEqualTo(8000);
        assertThat(used(servers.get(0), ANA)).isEqualTo(8000);
    }

    @Test
    public void anOverrideReachesEveryServerAndKeepsUsage() {
        List<Cupo> servers = servers(limit("a", "rate=10/minute"));
        Limiter near = servers.get(0).limiter("a");
        Limiter far = servers.get(1).limiter("a");
        near.acquire(ANA, 8);
        servers.get(0).setOverride(new QuotaOverride("a", "company", "acme", 20, "eva", "a launch", null));
        assertThat(near.acquire(ANA).remaining()).isEqualTo(11);
        Threads.await("the other server has the override", () -> far.peek(ANA).remaining() == 11);
        assertThat(servers.get(1).removeOverride("a", "company", "acme", "eva", "it is over"))
                .isTrue();
        assertThat(far.peek(ANA).remaining()).isEqualTo(1);
        assertThat(servers.get(1).auditTrail()).extracting(AuditEntry::why).containsExactly("it is over", "a launch");
    }

    private Records records() {
        Cupo cupo = start("");
        return cupo.engine().records(cupo.engine().policy().stores().location());
    }

    @Test
    public void aRecordChangesOnlyFromTheExpectedBytes() {
        Records records = records();
        long now = clock.millis();
        byte[] binary = {0, -1, '\r', '\n', -61};
        byte[] empty = {};
        assertThat(records.replace("r", binary, empty, 60_000, now)).isFalse();
        assertThat(records.replace("r", empty, binary, 60_000, now)).isFalse();
        assertThat(records.replace("r", null, binary, 60_000, now)).isTrue();
        assertThat(records.replace("r", null, empty, 60_000, now)).isFalse();
        assertThat(records.get("r", now)).isEqualTo(binary);
        assertThat(records.replace("r", binary.clone(), empty, 60_000, now)).isTrue();
        assertThat(records.get("r", now)).isEmpty();
        assertThat(records.replace("r", empty, null, 60_000, now)).isTrue();
        assertThat(records.get("r", now)).isNull();
    }

    @Test
    public void aRecordLastsForItsLifetime() {
        Records records = records();
        byte[] value = {1};
        records.replace("brief", null, value, 200, clock.millis());
        records.replace("hour", null, value, 3_600_000, clock.millis());
        records.replace("lasting", null, value, Records.FOREVER, clock.millis());
        advance(ofMinutes(59));
        // A store may expire records by its own clock.
        Threads.await("the record expires", () -> records.get("brief", clock.millis()) == null);
        assertThat(records.replace("brief", null, value, 200, clock.millis())).isTrue();
        assertThat(records.get("hour", clock.millis())).isEqualTo(value);
        advance(ofDays(20_000));
        assertThat(records.get("lasting", clock.millis())).isEqualTo(value);
    }

    @Test
    public void oneRacerClaimsARecord() {
        Records records = records();
        assertThat(Threads.race(
                        8,
                        1,
                        thread -> records.replace("r", null, ("t" + thread).getBytes(UTF_8), 60_000, clock.millis())))
                .isEqualTo(1);
    }
}
