package dev.cupo;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cupo.Standing.Reason;
import dev.cupo.testing.Threads;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimiterTest extends Engines {
    private Limiter limiter(String... attributes) {
        return start(limit("a", attributes)).limiter("a");
    }

    private static Standing reported(Decision decision) {
        return decision.verdict().orElseThrow().reported();
    }

    private static Facts from(String ip) {
        return Facts.of("ip", ip);
    }

    @Test
    void threadsAreAdmittedExactlyToTheQuotaWhileOthersRefund() {
        Cupo cupo = start(limit("a", "rate=20000/minute", "key=company") + limit("b", "rate=9000/minute"));
        Limiter limiter = cupo.limiter("b", "a");
        long kept = Threads.race(8, 10_000, thread -> {
            Decision decision = limiter.acquire(ANA.with("user", "u" + thread / 2));
            if (thread % 2 == 0) {
                decision.refund();
            }
            return thread % 2 == 1 && decision.allowed();
        });
        assertThat(used(cupo, "a", ANA)).isEqualTo(kept);
        assertThat(kept
                        + Threads.race(
                                8,
                                5000,
                                thread -> limiter.acquire(ANA.with("user", "v" + thread))
                                        .allowed()))
                .isEqualTo(20_000);
    }

    @Test
    void racingRefundsOfOneDecisionCountOnce() {
        Limiter limiter = limiter("capacity=10");
        limiter.acquire(ANA, 9);
        Decision decision = limiter.acquire(ANA);
        Threads.race(8, 1, thread -> {
            decision.refund();
            return true;
        });
        assertThat(limiter.peek(ANA).remaining()).isEqualTo(1);
    }

    @Test
    void theTightestLimitIsFoundAgainOnceUnitsAreGivenBack() {
        Cupo cupo = start(limit("heavy", "rate=10/minute", "cost=8") + limit("light", "rate=5/hour"));
        Decision decision = cupo.limiter("heavy", "light").acquire(ANA);
        assertThat(decision.remaining()).isEqualTo(2);
        decision.refund();
        assertThat(decision.remaining()).isEqualTo(5);
    }

    @Test
    void namesWhatIsWrongWithACall() {
        Cupo cupo = start(limit("exports", "rate=1/minute") + limit("stock", "capacity=1"));
        Limiter rate = cupo.limiter("exports");
        Limiter stock = cupo.limiter("stock");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cupo.limiter("exprots"))
                .withMessage("No limit is named exprots. Did you mean exports?");
        assertThatIllegalArgumentException().isThrownBy(cupo::limiter);
        assertThatIllegalArgumentException().isThrownBy(() -> rate.acquire(ANA, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> stock.release(ANA, -1));
        assertThatIllegalStateException().isThrownBy(() -> rate.release(ANA, 1));
        for (Runnable call : List.<Runnable>of(
                () -> rate.reset(Facts.none()),
                () -> stock.release(Facts.none(), 1),
                () -> stock.charge(Facts.none(), 1))) {
            assertThatIllegalArgumentException().isThrownBy(call::run).withMessageEndingWith("needs the facts [user]");
        }
    }

    @Test
    void reportsTheLowestOrderThenTheShorterPeriodThenTheName() {
        Cupo cupo = start(limit("a", "rate=1/hour")
                + limit("b", "rate=1/minute")
                + limit("c", "rate=1/minute")
                + limit("d", "rate=1/day", "order=-1"));
        Limiter all = cupo.limiter("a", "b", "c", "d");
        all.acquire(ANA);
        assertThat(all.acquire(ANA).verdict().orElseThrow().violated())
                .extracting(standing -> standing.limit().name())
                .containsExactly("d", "b", "c", "a");
    }

    @ParameterizedTest
    @CsvSource({
        "auto, auto, PT1H",
        "auto, none, PT1M",
        "auto, 2h, PT1M",
        "5s, none, PT5S",
        "5s, auto, PT1H",
        "none, auto,"
    })
    void waitsForEveryRateThatSaysAuto(String minute, String hour, Duration expected) {
        Limiter limiter = start(limit("m", "rate=1/minute", "retry-after=" + minute)
                        + limit("h", "rate=1/hour", "retry-after=" + hour))
                .limiter("m", "h");
        limiter.acquire(ANA);
        assertThat(limiter.acquire(ANA).retryAfter().orElse(null)).isEqualTo(expected);
    }

    @Test
    void aMissingKeyIsCountedByAddressSkippedOrRejected() {
        Limiter byAddress = limiter("rate=1/minute");
        assertThat(byAddress.acquire(Facts.of("user", "", "ip", "192.0.2.1")).allowed())
                .isTrue();
        assertThat(byAddress.acquire(from("192.0.2.1")).allowed()).isFalse();
        assertThat(byAddress.acquire(Facts.of("user", "192.0.2.1")).allowed()).isTrue();

        Decision skipped = limiter("rate=0/minute", "if-missing=skip").acquire(Facts.none());
        assertThat(skipped.allowed()).isTrue();
        assertThat(skipped.remaining()).isEqualTo(Long.MAX_VALUE);

        Standing rejected = reported(limiter("capacity=1").acquire(Facts.none()));
        assertThat(rejected.reason()).isEqualTo(Reason.MISSING_FACT);
        assertThat(rejected.fact()).contains("user");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "1.5", "1e3", "two", "\u0663"})
    void aBadCostTakesNothing(String units) {
        Cupo cupo = start(limit("a", "rate=5/minute", "count=attempts") + limit("b", "rate=5/minute", "cost=units"));
        Decision decision = cupo.limiter("a", "b").acquire(ANA.with("units", units));
        assertThat(reported(decision).reason()).isEqualTo(Reason.BAD_COST);
        assertThat(reported(decision).fact()).contains("units");
        assertThat(decision.retryAfter()).isEmpty();
        assertThat(used(cupo, "a", ANA)).isZero();
    }

    @Test
    void aLimitThatABadRequestNeverReachedHasNoFigures() {
        Cupo cupo = start(limit("a", "rate=5/minute") + limit("b", "rate=5/minute", "cost=units"));
        Decision decision = cupo.limiter("a", "b").acquire(ANA.with("units", "two"));
        assertThat(decision.standings()).hasSize(2).noneMatch(Standing::metered);
        assertThat(decision.remaining()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void oneThatIsKeptFollowsOverridesAndReloads() {
        String day = limit("b", "rate=1000/day");
        Cupo cupo = start(limit("a", "rate=100/minute") + day);
        Limiter limiter = cupo.limiter("a", "b");
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(99);

        cupo.setOverride(new QuotaOverride("b", "user", "ana", 50, "eva", "a test", null));
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(48);
        cupo.removeOverride("b", "user", "ana", "eva", "a test");
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(97);
        cupo.engine().reload(start(limit("a", "rate=200/minute") + day).engine().policy());
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(196);
    }

    @Test
    void aDecisionOnSeveralLimitsReadsTheClockOnce() {
        AtomicInteger reads = new AtomicInteger();
        InstantSource counting = () -> Instant.ofEpochMilli(clock.millis() + reads.incrementAndGet());
        try (Cupo cupo = Cupo.builder()
                .clock(counting)
                .threads(Threads.IDLE)
                .properties("cupo.facts = user\n" + limit("a", "rate=2/minute") + limit("b", "rate=9/month"))
                .build()) {
            Limiter limiter = cupo.limiter("a", "b");
            for (boolean allowed : new boolean[] {true, true, false}) {
                reads.set(0);
                assertThat(limiter.acquire(ANA).allowed()).isEqualTo(allowed);
                assertThat(reads).hasValue(1);
            }
        }
    }

    @Test
    void aCostIsOneIfAbsentAndNeverFitsIfHuge() {
        Limiter limiter = limiter("rate=5/minute", "cost=units");
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(4);
        assertThat(reported(limiter.acquire(ANA.with("units", "9".repeat(40)))).reason())
                .isEqualTo(Reason.SPENT);
    }

    @Test
    void shadowRecordsABadRequestAndLetsItThrough() {
        Cupo cupo = start(limit("a", "capacity=1", "mode=shadow"));
        assertThat(cupo.limiter("a").acquire(Facts.none()).allowed()).isTrue();
        assertThat(cupo.statistics("a").shadowRefused()).isEqualTo(1);
    }

    @Test
    void aChargeReportsWhatIsLeft() {
        assertThat(limiter("rate=10/minute").charge(ANA, 4).remaining()).isEqualTo(6);
    }

    @Test
    void theRefusalThatStartsABanLeavesNothing() {
        assertThat(limiter("rate=5/minute", "ban=1h").acquire(ANA, 6).remaining())
                .isZero();
    }

    @Test
    void anAccentThatWasSavedApartFromItsLetterMatchesEitherSpelling() {
        Limiter limiter = limiter("rate=1/minute", "when.company=pen\u0303a", "quota.tier.ba\u0301sico=7");
        assertThat(limiter.peek(Facts.of("user", "ana", "company", "peña", "tier", "básico"))
                        .remaining())
                .isEqualTo(7);
        assertThat(limiter.peek(Facts.of("user", "ana", "company", "pen\u0303a"))
                        .remaining())
                .isEqualTo(1);
    }

    @Test
    void anotherFactBeatsTheTierAndTheLowestOfThoseWins() {
        Limiter limiter =
                limiter("rate=1/minute", "quota.tier.pro=300", "quota.company.acme=900", "quota.user.ana=600");
        assertThat(limiter.peek(Facts.of("user", "cam", "tier", "gold")).remaining())
                .isEqualTo(1);
        assertThat(limiter.peek(Facts.of("user", "cam", "tier", "pro")).remaining())
                .isEqualTo(300);
        assertThat(limiter.peek(BEN.with("tier", "pro")).remaining()).isEqualTo(900);
        assertThat(limiter.peek(ANA.with("tier", "pro")).remaining()).isEqualTo(600);
    }

    @ParameterizedTest
    @CsvSource({
        "GET, ana, 192.0.2.1, true",
        "HEAD, ana, 192.0.2.1, true",
        "POST, ana, 192.0.2.1, false",
        "GET, , 192.0.2.1, false",
        "GET, root, 192.0.2.1, false",
        "GET, ana, 10.1.2.3, false"
    })
    void appliesIfEveryWhenAndNoUnlessHolds(String method, String user, String ip, boolean applies) {
        Limiter limiter = limiter(
                "rate=0/minute", "when.method=get, put", "when.user=*", "unless.user=root", "unless.ip=10.0.0.0/8");
        assertThat(limiter.acquire(Facts.of("method", method, "user", user, "ip", ip))
                        .allowed())
                .isEqualTo(!applies);
    }

    @Test
    void asksOnlyForTheFactsThatItNeeds() {
        List<String> asked = new ArrayList<>();
        limiter("rate=1/minute", "when.company=acme", "when.method=POST").acquire(name -> {
            asked.add(name);
            return "GET";
        });
        assertThat(asked).containsExactly("method");
    }

    @Test
    void addressesCountByNetwork() {
        Limiter limiter = limiter("rate=1/minute", "key=ip");
        assertThat(List.of("2001:db8:0:1::1", "2001:DB8:0:ff::2", "2001:db8:0:100::1", "192.0.2.1", "::ffff:192.0.2.1"))
                .map(ip -> limiter.acquire(from(ip)).allowed())
                .containsExactly(true, false, true, true, false);
    }

    @Test
    void anAliasIsTheFirstFactPresentAndKeepsAddressesApart() {
        Limiter limiter = start(
                        "cupo.fact.caller = header:X-Key, bearer, ip\n" + limit("a", "rate=1/minute", "key=caller"))
                .limiter("a");
        assertThat(List.of(
                        Facts.of("header:X-Key", "k", "bearer", "other"),
                        Facts.of("bearer", "k"),
                        Facts.of("bearer", "192.0.2.1"),
                        from("192.0.2.1")))
                .map(facts -> limiter.acquire(facts).allowed())
                .containsExactly(true, false, true, true);
    }

    @Test
    void aClientCannotSpendAUsersAllowanceBySendingTheName() {
        Limiter limiter = start(
                        "cupo.fact.caller = principal, header:X-Key\n" + limit("a", "rate=1/minute", "key=caller"))
                .limiter("a");

        assertThat(List.of(
                        Facts.of("header:X-Key", "ana"), Facts.of("header:X-Key", "ana"), Facts.of("principal", "ana")))
                .map(facts -> limiter.acquire(facts).allowed())
                .containsExactly(true, false, true);
    }

    @Test
    void usedFromReadsTheApplicationsCount() {
        Limiter limiter = limiter("capacity=10", "used-from=units");
        assertThat(limiter.acquire(ANA.with("units", "7"), 3).allowed()).isTrue();
        assertThat(limiter.acquire(ANA.with("units", "7"), 4).allowed()).isFalse();
        assertThat(reported(limiter.acquire(ANA)).fact()).contains("units");
        assertThat(reported(limiter.acquire(ANA.with("units", "many"))).fact()).contains("units");
    }

    @Test
    void aQuotaOfZeroClosesTheFloorsButTheyCanStillBeReleased() {
        Limiter limiter = limiter("capacity=1", "key=company", "floor=1", "floor-key=user", "quota.tier.closed=0");
        limiter.acquire(ANA);
        assertThat(limiter.acquire(BEN.with("tier", "closed")).allowed()).isFalse();
        limiter.release(ANA.with("tier", "closed"), 1);
        limiter.acquire(BEN);
        assertThat(limiter.acquire(ANA).allowed()).isTrue();
    }

    @Test
    void aCostIsThePolicysNumberOrAllTheDigitsOfAFact() {
        assertThat(limiter("rate=1000/minute", "cost=25").acquire(ANA).remaining())
                .isEqualTo(975);
        assertThat(limiter("rate=1000/minute", "cost=units")
                        .acquire(ANA.with("units", "120"))
                        .remaining())
                .isEqualTo(880);
    }

    @Test
    void aReleaseWithAnIdFreesTheFloorToo() {
        Limiter limiter = limiter("capacity=1", "key=company", "floor=1", "floor-key=user");
        limiter.acquire(ANA);
        limiter.acquire(BEN);
        limiter.release(ANA, 1, "job");
        assertThat(limiter.acquire(ANA).allowed()).isTrue();
    }

    @Test
    void aReleaseLeavesACapacityThatItsFactsRuleOut() {
        Limiter limiter = limiter("capacity=1", "when.tier=free");
        limiter.acquire(ANA.with("tier", "free"));
        limiter.release(ANA.with("tier", "pro"), 1);
        assertThat(limiter.acquire(ANA.with("tier", "free")).allowed()).isFalse();
    }

    @Test
    void aConditionOnAnAliasReadsItsFirstFactThatIsPresent() {
        Limiter limiter = start(
                        "cupo.fact.plan = header:X-Plan, query:plan\n" + limit("a", "rate=0/day", "when.plan=free"))
                .limiter("a");
        Facts free = ANA.or(Facts.of("query:plan", "free"));
        assertThat(limiter.acquire(free).allowed()).isFalse();
        assertThat(limiter.acquire(free.with("header:X-Plan", "pro")).allowed()).isTrue();
    }

    @Test
    void aRefusalAtTheMomentThatABanEndsStartsAnother() {
        Limiter limiter = limiter("rate=1/hour", "ban=2h");
        limiter.acquire(ANA, 2);
        advance(Duration.ofHours(2));
        limiter.acquire(ANA, 2);
        assertThat(limiter.acquire(ANA).retryAfter()).contains(Duration.ofHours(2));
    }

    @Test
    void anUnlimitedQuotaIsNotMetered() {
        assertThat(limiter("rate=unlimited/minute").acquire(ANA).standings()).noneMatch(Standing::metered);
    }
}
