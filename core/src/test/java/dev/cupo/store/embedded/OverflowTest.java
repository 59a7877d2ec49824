package dev.cupo.store.embedded;

import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.MONTHS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.limit.OnFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OverflowTest {
    private static final Duration BAN = Duration.ofMinutes(10);

    /** A limit of two whose bans have filled memory. */
    private static Terms flooded(Rig rig, Kind kind) {
        Terms limit = rig.limit("b", kind, MONTHS, 2, BAN);
        rig.flood(limit.withCost(3), 5000);
        return limit;
    }

    private static void endFlood(Rig rig, Terms limit) {
        IntStream.range(0, 5000).forEach(i -> rig.amend(Amendment.PARDON, new Entry(limit, "flood-" + i, null)));
        rig.store.sweep();
    }

    @Test
    void whenBansFillMemoryANewKeyIsServedAndStillHeldToItsQuota() {
        try (Rig rig = new Rig(null, null)) {
            Terms limit = flooded(rig, Kind.FIXED);
            assertThat(IntStream.range(0, 4).mapToObj(i -> rig.step(limit, "new")))
                    .allMatch(entry -> entry.terms().unchecked())
                    .extracting(Entry::passes)
                    .containsExactly(true, true, false, false);
            assertThat(rig.step(limit, "flood-0").passes()).isFalse();
            assertThat(rig.reports).containsExactly("Memory is full of counters that may not be evicted");
        }
    }

    @Test
    void itsOtherLimitsAreDecidedWithIt() {
        try (Rig rig = new Rig(null, null)) {
            Terms limit = flooded(rig, Kind.FIXED);
            Terms rate = rig.limit("r", Kind.SLIDING, MINUTES, 1);
            for (boolean admitted : new boolean[] {true, false}) {
                Entry first = new Entry(limit, "new", new Entry(rate, "new", null));
                assertThat(rig.store.step(first, true, rig.clock.millis())).isEqualTo(admitted);
                assertThat(first.next().terms().unchecked()).isFalse();
            }
            assertThat(rig.used(limit, "new")).isOne();
        }
    }

    @Test
    void memoryStaysBoundedHoweverManyComeAndTheirLossIsCounted() {
        try (Rig rig = new Rig(null, null)) {
            Terms limit = flooded(rig, Kind.FIXED);
            Table standIn = Table.of(rig.step(limit, "new").terms());
            assertThat(standIn.weight()).isPositive().isLessThanOrEqualTo(Rig.SMALL.ledgers() / 8);
            assertThat(limit.book().evictions())
                    .isEqualTo(5001 - Table.of(limit).size() - standIn.size());
        }
    }

    @Test
    void slotsThatAreNeverFreedCannotSwellIt() {
        try (Rig rig = new Rig(null, null)) {
            Terms slots = rig.limit("s", Kind.CONCURRENT, MINUTES, 2);
            Table standIn = Table.of(IntStream.iterate(0, i -> i + 1)
                    .mapToObj(i -> rig.step(slots, "early-" + i).terms())
                    .filter(Terms::unchecked)
                    .findFirst()
                    .orElseThrow());
            rig.flood(slots, 5000);
            assertThat(standIn.weight()).isLessThan(2 * Rig.SMALL.ledgers() / 8);

            Entry turnedAway = rig.step(slots, "new");
            assertThat(turnedAway.refuses() && turnedAway.terms().unchecked()).isTrue();
            assertThat(rig.used(slots, "flood-0")).isOne();
        }
    }

    @Test
    void aReleaseIsNoWayIntoAFullTable() {
        try (Rig rig = new Rig(null, null)) {
            Terms capacity = rig.limit("c", Kind.CAPACITY, MINUTES, 5, Duration.ZERO, OnFailure.LOCAL);
            for (int i = 0; i < 5000; i++) {
                rig.step(capacity.withCost(3), "key-" + i);
                rig.amend(Amendment.RELEASE, new Entry(capacity, "key-" + i, null));
                assertThat(rig.used(capacity, "key-" + i)).isEqualTo(2);
            }
            assertThat(Table.of(capacity).weight()).isLessThan(2 * Rig.SMALL.ledgers());
        }
    }

    @Test
    void aDroppedLimitLeavesItToo() {
        try (Rig rig = new Rig(null, null)) {
            Table standIn = Table.of(rig.step(flooded(rig, Kind.FIXED), "new").terms());
            rig.store.retain(Set.of());
            rig.store.sweep();
            assertThat(standIn.weight()).isZero();
        }
    }

    @Test
    void usageAndBansMoveToTheKeysOwnTableOnceThatHasRoom() {
        try (Rig rig = new Rig(null, null)) {
            Terms limit = flooded(rig, Kind.FIXED);
            emptyOverflow(rig, limit);
            rig.step(limit, "used");
            rig.step(limit.withCost(3), "banned");
            endFlood(rig, limit);

            Entry next = rig.step(limit, "used");
            assertThat(next.terms().unchecked()).isFalse();
            assertThat(next.isCharged() && next.remaining() == 0).isTrue();
            assertThat(rig.step(limit, "banned").waitMillis()).isEqualTo(BAN.toMillis());
        }
    }

    /** So that the next keys are sure to stay there. */
    private static void emptyOverflow(Rig rig, Terms limit) {
        Table standIn = Table.of(rig.step(limit, "first").terms());
        standIn.forEach((key, ledger) -> {
            assertThat(ledger.lock()).isTrue();
            standIn.retire(key, ledger, false);
        });
    }

    @Test
    void aSlotIsFreedWhereverItsKeyHasGot() {
        try (Rig rig = new Rig(null, null)) {
            Terms slots = flooded(rig, Kind.CONCURRENT);
            Entry early = rig.step(slots, "new");
            Entry late = rig.step(slots, "new");
            rig.amend(Amendment.REFUND, early);
            assertThat(rig.used(slots, "new")).isOne();

            endFlood(rig, slots);
            assertThat(rig.step(slots.asPeek(), "new").terms().unchecked()).isFalse();
            assertThat(rig.used(slots, "new")).isOne();
            rig.amend(Amendment.REFUND, late);
            assertThat(rig.used(slots, "new")).isZero();
        }
    }

    @Test
    void aResetReachesWhatWasCountedThere() {
        try (Rig rig = new Rig(null, null)) {
            Terms limit = flooded(rig, Kind.FIXED);
            rig.amend(Amendment.RESET, rig.step(limit.withCost(2), "new"));
            assertThat(rig.used(limit, "new")).isZero();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void whatWasCountedWhileTheDiskFailedIsSavedOnceItsKeyReturns(@TempDir Path folder) throws IOException {
        try (Rig rig = new Rig(folder, null)) {
            Terms month = rig.limit("m", Kind.FIXED, MONTHS, 5);
            Path ledgers = folder.resolve("ledgers");
            Path away = Files.move(ledgers, folder.resolve("away"));
            rig.flood(month, 5000);
            assertThat(rig.step(month.withCost(4), "new").terms().unchecked()).isTrue();

            Files.move(away, ledgers);
            rig.store.save();
            rig.store.sweep();
            assertThat(rig.used(month, "new")).isEqualTo(4);
            rig.flood(month, 5000); // Sends it to the disk, from where it returns with nothing added.
            assertThat(rig.used(month, "new")).isEqualTo(4);
        }
        try (Rig rig = new Rig(folder, null)) {
            assertThat(rig.used(rig.limit("m", Kind.FIXED, MONTHS, 5), "new")).isEqualTo(4);
        }
    }
}
