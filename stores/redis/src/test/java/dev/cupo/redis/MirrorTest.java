package dev.cupo.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.ledger.Terms.Charging;
import dev.cupo.ledger.Terms.Role;
import dev.cupo.limit.Kind;
import dev.cupo.limit.OnFailure;
import dev.cupo.limit.Period;
import dev.cupo.store.spi.Step;
import dev.cupo.store.spi.Store;
import dev.cupo.testing.TestClock;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Holds the script to the Java ledger, report for report, where the model does not reach: logs of thousands of holds,
 * refunds from their middle, totals that wrap, leases that end, and many steps in one call.
 */
class MirrorTest {
    private record Receipts(Entry entry, long redis, long java) {}

    private final Store store = TestClockProvider.openBare(Shared.redis().url());
    private final Random random = new Random(1);
    private final List<Receipts> receipts = new ArrayList<>();
    private long now = TestClock.START.toEpochMilli();
    private Meter meter;
    private Ledger ledger;

    @AfterEach
    void close() {
        store.close();
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void agreesOnSmallFigures(Kind kind) {
        open(kind);
        for (int i = 0; i < 1500; i++) {
            now += random.nextInt(random.nextInt(100) == 0 ? 30_000 : 150);
            play(random.nextInt(10) == 0 ? random.nextInt(200) : 90, 1 + random.nextInt(4), true);
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void agreesOnTheLargestFigures(Kind kind) {
        open(kind);
        for (int i = 0; i < 600; i++) {
            now += random.nextInt(2000);
            play(Terms.MAX_QUOTA, random.nextLong(1, Terms.MAX_QUOTA / 40), false);
        }
    }

    @Test
    void agreesOnALogPastItsExactLength() {
        open(Kind.SLIDING);
        for (int i = 0; i < 8000; i++) {
            now += random.nextInt(10);
            play(random.nextInt(12_000), 1 + random.nextInt(3), false);
        }
    }

    private void open(Kind kind) {
        meter = new Meter("a", kind, new Period(20, ChronoUnit.SECONDS), ZoneId.of("UTC"), List.of("user"), false);
        ledger = Ledger.shared(meter);
    }

    private void play(long quota, long cost, boolean harsh) {
        int roll = random.nextInt(100);
        if (roll < 75 || receipts.isEmpty()) {
            steps(Stream.generate(() -> terms(quota, cost, harsh))
                    .limit(1 + random.nextInt(3))
                    .toList());
            return;
        }
        int back = random.nextInt(Math.min(receipts.size(), random.nextBoolean() ? 4 : 5000));
        Receipts chosen = receipts.get(receipts.size() - 1 - back);
        List<Amendment> choices = harsh && roll == 99
                ? List.of(Amendment.RESET, Amendment.PARDON, Amendment.PARDON)
                : List.of(Amendment.REFUND, Amendment.REFUND, Amendment.RENEW, Amendment.RELEASE);
        Amendment amendment = choices.get(random.nextInt(choices.size()));
        if (amendment != Amendment.RELEASE || meter.kind() == Kind.CAPACITY) {
            store.amend(amendment, chosen.entry, chosen.redis, now);
            ledger.amend(amendment, chosen.entry.terms(), chosen.java, now);
        }
    }

    private Terms terms(long quota, long cost, boolean harsh) {
        Charging charging = List.of(Charging.IF_ADMITTED, Charging.IF_ADMITTED, Charging.ALWAYS, Charging.NEVER)
                .get(random.nextInt(4));
        long ban = harsh && random.nextInt(30) == 0 ? 900 : 0;
        long lease = 1000L + random.nextInt(9000);
        return new Terms(
                this,
                store.open(meter),
                meter,
                quota,
                quota,
                cost,
                Role.ENFORCED,
                charging,
                ban,
                lease,
                OnFailure.REFUSE,
                false);
    }

    private void steps(List<Terms> terms) {
        List<Step> steps = terms.stream()
                .map(each -> new Step(new Entry(each, "ana", null), random.nextInt(20) > 0, now))
                .toList();
        store.stepAll(steps);
        for (Step step : steps) {
            Entry actual = step.first();
            Entry expected = new Entry(actual.terms(), "ana", null);
            ledger.inspect(expected, now);
            boolean admitted = expected.judge(step.admissible());
            ledger.post(expected, now);
            assertThat(report(actual, step.admitted())).isEqualTo(report(expected, admitted));
            if (actual.isCharged()) {
                receipts.add(new Receipts(actual, actual.receipt(), expected.receipt()));
            }
        }
    }

    /** The ids of leases are random. */
    private List<Object> report(Entry entry, boolean admitted) {
        return List.of(
                admitted,
                entry.room(),
                entry.waitMillis(),
                meter.kind() == Kind.CONCURRENT ? entry.isCharged() : entry.receipt());
    }
}
