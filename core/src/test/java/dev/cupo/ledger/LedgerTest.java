package dev.cupo.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.cupo.ledger.Terms.Charging;
import dev.cupo.ledger.Terms.Role;
import dev.cupo.limit.Kind;
import dev.cupo.limit.OnFailure;
import dev.cupo.limit.Period;
import dev.cupo.testing.Samples;
import dev.cupo.testing.TestClock;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest {
    private static final long NOW = TestClock.START.toEpochMilli();

    static Terms terms(Kind kind, long quota) {
        return terms(kind, ChronoUnit.MINUTES, quota);
    }

    static Terms terms(Kind kind, ChronoUnit period, long quota) {
        Meter meter = new Meter("api", kind, new Period(1, period), ZoneOffset.UTC, List.of("ip"), false);
        return new Terms(
                "",
                () -> meter,
                meter,
                quota,
                quota,
                1,
                Role.ENFORCED,
                Charging.IF_ADMITTED,
                0,
                30_000,
                OnFailure.LOCAL,
                false);
    }

    static Entry step(Ledger ledger, Terms terms, long now) {
        Entry entry = new Entry(terms, "key", null);
        ledger.inspect(entry, now);
        entry.judge(true);
        ledger.post(entry, now);
        return entry;
    }

    static Ledger read(Kind kind, byte[] bytes) throws IOException {
        Ledger ledger = Ledger.shared(terms(kind, 0).meter());
        ledger.read(new DataInputStream(new ByteArrayInputStream(bytes)));
        return ledger;
    }

    static byte[] write(Ledger ledger) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ledger.write(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @CsvSource({"holds-1.hex, SLIDING, 60000", "bucket-1.hex, SMOOTH, 42000", "leases-1.hex, CONCURRENT, 30000"})
    void readsAndWritesTheCheckedInSample(String name, Kind kind, long lifetime) throws IOException {
        byte[] sample = Samples.read(name);
        Ledger ledger = read(kind, sample);
        assertThat(write(ledger)).isEqualTo(sample);
        assertThat(ledger.bannedUntil()).isEqualTo(NOW + 5000);
        assertThat(ledger.expiresAt()).isEqualTo(NOW + lifetime);
        assertThat(ledger.usage(terms(kind, 10), NOW)).isEqualTo(7);
        assertThat(ledger.usage(terms(kind, 10), NOW + 18_000)).isEqualTo(4);
    }

    @Test
    void refusesAnotherFormat() {
        assertThatIOException()
                .isThrownBy(() -> read(Kind.SLIDING, new byte[] {2}))
                .withMessageContaining("format 2");
    }

    @ParameterizedTest
    @CsvSource({"holds-1.hex, SLIDING", "leases-1.hex, CONCURRENT"})
    void refusesUnitsThatAddUpToMoreThanAnyLedgerHolds(String name, Kind kind) {
        byte[] sample = Samples.read(name);
        ByteBuffer.wrap(sample).putLong(sample.length - Long.BYTES, Terms.MAX_USAGE);
        assertThatIOException().isThrownBy(() -> read(kind, sample)).withMessageContaining("damaged");
    }

    @Test
    void aBusySlidingWindowStaysSmallAndIsNeverEarly() throws IOException {
        Terms terms = terms(Kind.SLIDING, 1_000_000);
        Ledger ledger = Ledger.local(terms.meter());
        for (int millis = 0; millis < 200_000; millis++) {
            long held = terms.depth() - step(ledger, terms, NOW + millis).room();
            if (held < Math.min(millis, 59_999) || held > 60_060) {
                throw new AssertionError(held + " units held at " + millis);
            }
            if (millis % 10_000 == 0) {
                assertThat(write(ledger).length).isLessThan(2048 * 2);
            }
        }
    }

    @Test
    void aLeaseEndsUnlessItIsRenewed() {
        Terms terms = terms(Kind.CONCURRENT, 2);
        Ledger ledger = Ledger.shared(terms.meter());
        long renewed = step(ledger, terms, NOW).receipt();
        long lapsed = step(ledger, terms, NOW).receipt();
        ledger.amend(Amendment.RENEW, terms, renewed, NOW + 20_000);
        ledger.amend(Amendment.RENEW, terms, lapsed, NOW + 30_000);
        ledger.amend(Amendment.REFUND, terms, lapsed, NOW + 30_000);
        assertThat(ledger.usage(terms, NOW + 49_999)).isEqualTo(1);
        assertThat(ledger.usage(terms, NOW + 50_000)).isZero();
    }

    @Test
    void anEmptyCapacityMayBeForgottenUnlessAResetVoidedReceipts() {
        Terms terms = terms(Kind.CAPACITY, 2);
        Ledger ledger = Ledger.local(terms.meter());
        step(ledger, terms, NOW);
        ledger.amend(Amendment.RELEASE, terms, Entry.NO_RECEIPT, NOW);
        assertThat(ledger.expiresAt()).isZero();
        step(ledger, terms, NOW);
        ledger.amend(Amendment.RESET, terms, Entry.NO_RECEIPT, NOW);
        assertThat(ledger.expiresAt()).isEqualTo(Entry.NEVER);
    }
}
