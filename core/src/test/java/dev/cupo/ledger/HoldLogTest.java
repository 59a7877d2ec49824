package dev.cupo.ledger;

import static dev.cupo.ledger.LedgerTest.read;
import static dev.cupo.ledger.LedgerTest.step;
import static dev.cupo.ledger.LedgerTest.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.cupo.limit.Kind;
import dev.cupo.testing.TestClock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HoldLogTest {
    private static final long START = TestClock.START.toEpochMilli();
    private static final Terms DAILY = LedgerTest.terms(Kind.SLIDING, ChronoUnit.DAYS, Terms.MAX_QUOTA);

    /** Gaps and units of every width, so that holds take each form that they can have in fields and on the tape. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void agreesWithASortedMap(int seed) throws IOException {
        Random random = new Random(seed);
        Ledger log = Ledger.local(DAILY.meter());
        NavigableMap<Long, Long> holds = new TreeMap<>();
        List<Entry> taken = new ArrayList<>();
        long now = START;
        for (int turn = 0; turn < 3000; turn++) {
            now += random.nextLong(1L << random.nextInt(25));
            holds.headMap(now, true).clear();
            if (random.nextInt(4) == 0 && !taken.isEmpty()) {
                Entry entry = taken.remove(taken.size() - 1 - random.nextInt(Math.min(30, taken.size())));
                long cost = entry.terms().cost();
                log.amend(Amendment.REFUND, entry.terms(), entry.receipt(), now);
                holds.computeIfPresent(entry.receipt() / 1024, (at, units) -> units == cost ? null : units - cost);
            } else {
                long cost = random.nextInt(4) > 0 ? 1 : 1 + random.nextLong(1L << random.nextInt(40));
                taken.add(step(log, DAILY.withCost(cost), now));
                holds.merge(now + DAILY.meter().period(), cost, Long::sum);
            }
            long used = holds.values().stream().mapToLong(Long::longValue).sum();
            assertThat(log.usage(DAILY, now)).isEqualTo(used);
            if (random.nextInt(8) == 0) {
                for (Map.Entry<Long, Long> hold : holds.entrySet()) {
                    assertThat(log.whenUsageIs(used - 1, DAILY, now)).isEqualTo(hold.getKey());
                    used -= hold.getValue();
                    assertThat(log.whenUsageIs(used, DAILY, now)).isEqualTo(hold.getKey());
                }
            } else if (random.nextInt(20) == 0) {
                log = read(Kind.SLIDING, write(log));
            }
        }
    }

    @Test
    void itsWeightFollowsItsHolds() {
        Ledger log = Ledger.local(DAILY.meter());
        int weight = 0;
        for (int second = 0; second < 1000; second++) {
            step(log, DAILY, START + 1000L * second);
            weight += log.reweigh();
            if (second < 5) {
                assertThat(weight).isZero();
            }
        }
        assertThat(weight).isEqualTo(log.weight()).isBetween(2000, 4096);

        log.usage(DAILY, START + 2 * DAILY.meter().period());
        assertThat(log.reweigh()).isEqualTo(-weight);
        assertThat(log.weight()).isZero();
    }

    @Test
    void onlyThe1025thHoldIsRoundedUp() {
        Ledger log = Ledger.local(DAILY.meter());
        long period = DAILY.meter().period();
        for (int millis = 1; millis <= 1024; millis++) {
            step(log, DAILY, START + millis);
        }
        step(log, DAILY, START + 1024);
        assertThat(log.heldUntil()).isEqualTo(START + 1024 + period);
        step(log, DAILY, START + 1025);
        assertThat(log.heldUntil()).isEqualTo(START + period / 1000 + period);
    }

    @Test
    void theEmptyHoldsOfUsageThatHadStoppedRisingLeaveNoTrace() {
        Ledger log = Ledger.local(DAILY.meter());
        long period = DAILY.meter().period();
        log.charge(DAILY.withCost(Terms.MAX_QUOTA), START);
        for (int millis : new int[] {0, 500, 1000}) {
            log.charge(DAILY.withCost(Terms.MAX_QUOTA), START + millis);
        }
        step(log, DAILY, START + period);
        step(log, DAILY, START + period + 7);
        assertThat(log.usage(DAILY, START + 2 * period)).isOne();
    }

    @Test
    void aStoredGapCannotLeadPastTheEndOfTime() throws IOException {
        Ledger log = Ledger.local(DAILY.meter());
        step(log, DAILY, START);
        step(log, DAILY, START + 5);
        byte[] stored = write(log);
        int oldestAt = Byte.BYTES + 2 * Long.BYTES + Short.BYTES;
        ByteBuffer.wrap(stored).putLong(oldestAt, Entry.NEVER - 4);
        assertThatIOException().isThrownBy(() -> read(Kind.SLIDING, stored)).withMessageContaining("damaged");
    }

    @Test
    void aSteadyFlowKeepsASteadyWeight() {
        Terms terms = LedgerTest.terms(Kind.SLIDING, 1000);
        Ledger log = Ledger.local(terms.meter());
        for (int turn = 0; turn < 20_000; turn++) {
            step(log, terms, START + 100L * turn);
        }
        assertThat(log.reweigh()).isEqualTo(2048);
    }
}
