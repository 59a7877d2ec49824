package dev.cupo;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccountTest extends Engines {
    private Cupo cupo;

    private Account open(String policy) {
        cupo = start(policy);
        return cupo.engine().rulebook().openAccount();
    }

    private static Optional<Verdict> stage(Account account, Facts facts, String... limits) {
        for (String limit : limits) {
            account.add(limit, facts, Account.OWN_COST);
        }
        return account.decide();
    }

    private long used(String limit) {
        return used(cupo, limit, ANA);
    }

    @Test
    void chargesALimitOnceHoweverOftenItIsNamed() {
        Account account = open(limit("a", "rate=5/minute"));
        stage(account, ANA, "a", "a");
        stage(account, ANA, "a");
        assertThat(used("a")).isEqualTo(1);
    }

    @Test
    void aLaterRefusalGivesBackAllButAttemptsAndHoldsSlotsUntilTheEnd() {
        Account account = open(limit("rate", "rate=5/minute")
                + limit("tries", "rate=1/hour", "count=attempts")
                + limit("slots", "concurrent=1")
                + limit("last", "rate=1/minute"));
        cupo.limiter("last").acquire(ANA);
        assertThat(stage(account, ANA, "rate", "tries", "slots")).isEmpty();
        Verdict verdict = stage(account, ANA, "last").orElseThrow();
        assertThat(verdict.reported().limit().name()).isEqualTo("last");
        assertThat(verdict.retryAfter()).contains(Duration.ofHours(1));
        assertThat(used("rate")).isZero();
        assertThat(used("slots")).isEqualTo(1);
        account.settle(429);
        assertThat(used("slots")).isZero();
        assertThat(used("tries")).isEqualTo(1);
    }

    @Test
    void aRequestThatAsksAgainAfterARefusalIsJudgedAgain() {
        Account account = open(limit("slots", "concurrent=1") + limit("closed", "rate=0/minute"));
        assertThat(stage(account, ANA, "slots", "closed")).isPresent();
        assertThat(stage(account, ANA, "closed")).isPresent();
        assertThat(stage(account, ANA, "slots")).isEmpty();
        assertThat(used("slots")).isEqualTo(1);
    }

    @Test
    void chargeBeforeGivesBackOnAnotherStatus() {
        Account account = open(limit("a", "rate=5/minute", "count=!404, !422"));
        stage(account, ANA, "a");
        Standing standing = account.standings().get(0);
        assertThat(standing.remainingAfter(500)).isEqualTo(4);
        assertThat(standing.remainingAfter(404)).isEqualTo(5);
        assertThat(used("a")).isEqualTo(1);
        account.settle(404);
        assertThat(used("a")).isZero();
    }

    @Test
    void chargeAfterTakesOnceWhenTheStatusIsKnown() {
        Account account = open(limit("a", "rate=5/minute", "count=401", "charge=after"));
        stage(account, ANA, "a");
        assertThat(used("a")).isZero();
        account.settle(401);
        account.settle(401);
        assertThat(used("a")).isEqualTo(1);
    }

    @Test
    void aRefundForgoesWhatWasStillToBeTaken() {
        Account account = open(limit("a", "rate=5/minute", "count=2xx", "charge=after") + limit("b", "rate=5/minute"));
        stage(account, ANA, "a", "b");
        account.refund("a");
        account.refund("b");
        account.settle(200);
        assertThat(used("a") + used("b")).isZero();
    }

    @Test
    void aResetUsesTheKeyThatTheRequestCameWith() {
        Account account = open(limit("a", "rate=5/minute"));
        cupo.limiter("a").acquire(ANA, 3);
        stage(account, ANA, "a");
        account.reset("a", Facts.none());
        assertThat(used("a")).isZero();
    }

    @Test
    void aChargeMovesToTheKeyThatAuthenticationReveals() {
        Account account = open(limit("a", "rate=5/minute", "quota.tier.pro=50"));
        Facts anonymous = Facts.of("ip", "192.0.2.1");
        stage(account, anonymous, "a");
        assertThat(account.revise("a", ANA.with("tier", "pro"))).isTrue();
        account.decide();
        assertThat(account.revise("a", ANA.with("tier", "pro"))).isFalse();
        assertThat(account.standings()).extracting(Standing::remaining).containsExactly(49L);
        assertThat(used(cupo, "a", anonymous)).isZero();
    }

    @Test
    void aChargeMovesToAnotherFloor() {
        Account account = open(limit("a", "rate=1/minute", "key=company", "floor=1", "floor-key=user"));
        stage(account, ANA, "a");
        account.revise("a", BEN);
        account.decide();
        assertThat(cupo.limiter("a").peek(ANA).allowed()).isTrue();
        assertThat(cupo.limiter("a").peek(BEN).allowed()).isFalse();
    }

    @Test
    void aPostponedLimitIsLeftOutOfTheDecision() {
        Account account = open(limit("a", "rate=0/minute") + limit("b", "rate=5/minute"));
        account.add("a", ANA, Account.OWN_COST);
        account.add("b", ANA, 2);
        account.postpone("a");
        assertThat(account.decide()).isEmpty();
        assertThat(used("b")).isEqualTo(2);
    }

    @Test
    void preflightsSpendASeparateAllowanceOfRatesOnly() {
        open(limit("a", "rate=1/minute") + limit("slots", "concurrent=0"));
        for (boolean refused : new boolean[] {false, true}) {
            Account account = cupo.engine().rulebook().openAccount();
            account.addPreflight("a", ANA);
            account.addPreflight("slots", ANA);
            assertThat(account.decide().isPresent()).isEqualTo(refused);
        }
        assertThat(used("a")).isZero();
    }

    @Test
    void aRefundOrAResetTouchesOnlyItsOwnLimit() {
        Account account = open(limit("a", "rate=5/minute")
                + limit("b", "rate=5/minute", "count=2xx", "charge=after")
                + limit("c", "rate=5/minute"));
        stage(account, ANA, "a", "b", "c");
        account.refund("a");
        account.reset("b", ANA);
        account.settle(200);
        assertThat(new long[] {used("a"), used("b"), used("c")}).containsExactly(0, 0, 1);
    }

    @Test
    void aPreflightWithoutTheKeyThatALimitInsistsOnCountsByAddress() {
        open(limit("a", "rate=1/minute", "if-missing=reject"));
        assertThat(Stream.of("192.0.2.1", "192.0.2.2", "192.0.2.1").map(ip -> {
                    Account account = cupo.engine().rulebook().openAccount();
                    account.addPreflight("a", Facts.of("ip", ip));
                    return account.decide().isEmpty();
                }))
                .containsExactly(true, true, false);
    }

    @Test
    void aHigherCostTakesThePlaceOfTheOneThatTheRequestHasPaid() {
        Account account = open(limit("a", "rate=10/minute"));
        stage(account, ANA, "a");
        for (long cost : new long[] {7, 7, 3}) {
            account.add("a", ANA, cost);
            assertThat(account.decide()).isEmpty();
            assertThat(used("a")).isEqualTo(7);
        }
        account.add("a", ANA, 11);
        assertThat(account.decide().orElseThrow().retryAfter()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "2, quota.tier.pro=5, 5",
        "0, quota.company.acme=5, 5",
        "2, quota.tier.pro=1, 2",
        "2, quota.tier.pro=unlimited, 2",
        "0, quota.tier.pro=unlimited, 9",
        "0, quota.ip.192.0.2.9=5, 0"
    })
    void aPreflightHasTheAllowanceOfAnyCallerThatItMayPrecede(int base, String grant, int admitted) {
        open(limit("a", "rate=" + base + "/minute", grant));

        assertThat(Stream.generate(cupo.engine().rulebook()::openAccount)
                        .limit(9)
                        .filter(account -> {
                            account.addPreflight("a", Facts.of("ip", "192.0.2.1"));
                            return account.decide().isEmpty();
                        }))
                .hasSize(admitted);
    }
}
