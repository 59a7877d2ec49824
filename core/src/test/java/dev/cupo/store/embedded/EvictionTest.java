package dev.cupo.store.embedded;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.MONTHS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.store.KeyUsage;
import dev.cupo.testing.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EvictionTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"SLIDING", "SMOOTH"})
    void theLeastUsedGoFirstAndAreCounted(Kind kind) {
        try (Rig rig = new Rig(null, 3L)) {
            Terms limit = rig.limit("a", kind, MINUTES, 100);
            rig.step(limit.withCost(3), "three");
            rig.step(limit.withCost(2), "two");
            rig.step(limit.withCost(5), "five");
            rig.step(limit, "new");
            assertThat(limit.book().evictions()).isEqualTo(1);
            assertThat(List.of(rig.used(limit, "three"), rig.used(limit, "five"), rig.used(limit, "new")))
                    .containsExactly(3L, 5L, 1L);
        }
    }

    @Test
    void aSpentCallerOutlastsAFloodThatUsesMoreUnits() {
        try (Rig rig = new Rig(null, null)) {
            Terms free = rig.limit("a", Kind.SLIDING, MINUTES, 1);
            Terms pro = rig.limit("a", Kind.SLIDING, MINUTES, 1000);
            rig.step(free, "spent");
            rig.flood(pro.withCost(50), 20_000);
            assertThat(rig.step(free, "spent").passes()).isFalse();
            assertThat(Table.of(free).weight()).isLessThanOrEqualTo(Rig.SMALL.ledgers());
            assertThat(free.book().evictions())
                    .isEqualTo(20_001 - Table.of(free).size());
        }
    }

    @Test
    void aRefusedCallerOutlastsAFloodOfSpentOnes() {
        try (Rig rig = new Rig(null, null)) {
            Terms limit = rig.limit("a", Kind.SLIDING, MINUTES, 1);
            rig.step(limit, "refused");
            rig.step(limit, "refused");
            rig.flood(limit, 20_000);
            assertThat(rig.step(limit, "refused").passes()).isFalse();
        }
    }

    @Test
    void rankRisesWithUsageAndStaysBelowThatOfTheSpent() {
        assertThat(LongStream.of(0, 1, 2, 3, 7, 1023, Terms.MAX_USAGE).mapToObj(Rank::ofUsage))
                .containsExactly(0, 4, 6, 8, 12, 40, 203);
    }

    @Test
    void aFloodOnOneLimitLeavesAQuietOneAlone() {
        try (Rig rig = new Rig(null, null)) {
            Terms quiet = rig.limit("quiet", Kind.SLIDING, MINUTES, 10);
            rig.flood(quiet, 100);
            rig.flood(rig.limit("loud", Kind.SLIDING, MINUTES, 10), 20_000);
            assertThat(quiet.book().evictions()).isZero();
        }
    }

    @Test
    void logsThatGrowCountAgainstTheBudget() {
        try (Rig rig = new Rig(null, null)) {
            Terms limit = rig.limit("a", Kind.SLIDING, MINUTES, 10_000);
            for (int round = 0; round < 2000; round++) {
                rig.flood(limit, 100);
                rig.clock.advance(Duration.ofMillis(1));
                assertThat(Table.of(limit).weight()).isLessThanOrEqualTo(Rig.SMALL.ledgers());
            }
            assertThat(limit.book().evictions()).isPositive();
        }
    }

    @Test
    void aLogThatGrowsByBeingSavedIsWeighedAtOnce() {
        try (Rig rig = new Rig(folder, null)) {
            Terms limit = rig.limit("a", Kind.SLIDING, DAYS, 10);
            rig.step(limit, "ana");
            rig.clock.advance(Duration.ofMillis(1));
            rig.step(limit, "ana");
            rig.store.save();
            long saved = Table.of(limit).weight();
            assertThat(rig.used(limit, "ana")).isEqualTo(2);
            assertThat(Table.of(limit).weight()).isEqualTo(saved);
        }
    }

    @Test
    void slotsCapacitiesAndBansStayWithoutADisk() {
        try (Rig rig = new Rig(null, 2L)) {
            Terms slots = rig.limit("s", Kind.CONCURRENT, MINUTES, 5);
            Terms capacity = rig.limit("c", Kind.CAPACITY, MINUTES, 5);
            Terms banning = rig.limit("b", Kind.SLIDING, MINUTES, 1, Duration.ofMinutes(10));
            List.of(slots, capacity, banning, banning).forEach(limit -> rig.flood(limit, 100));
            rig.clock.advance(Duration.ofMinutes(5));
            rig.store.sweep();
            for (int i = 0; i < 100; i++) {
                assertThat(rig.used(slots, "flood-" + i)).isEqualTo(1);
                assertThat(rig.used(capacity, "flood-" + i)).isEqualTo(1);
            }
            rig.step(banning.withCost(2), "banned");
            IntStream.range(0, 100).forEach(i -> rig.step(banning, "other-" + i));
            assertThat(rig.step(banning, "banned").passes()).isFalse();
        }
    }

    @Test
    void aFloodOfShortBansGoesToDiskRatherThanBeLost() {
        try (Rig rig = new Rig(folder, null)) {
            Terms limit = rig.limit("b", Kind.SLIDING, MINUTES, 1, Duration.ofMinutes(10));
            rig.flood(limit.withCost(2), 5000);
            assertThat(Table.of(limit).weight()).isLessThanOrEqualTo(Rig.SMALL.ledgers());
            assertThat(IntStream.range(0, 5000))
                    .noneMatch(i -> rig.step(limit, "flood-" + i).passes());
            assertThat(rig.reports).isEmpty();
        }
    }

    @Test
    void whenNothingMayLeaveNewKeysFollowOnFailure() {
        try (Rig rig = new Rig(null, null)) {
            Terms capacity = rig.limit("c", Kind.CAPACITY, MINUTES, 5);
            Terms rate = rig.limit("r", Kind.SLIDING, MINUTES, 5);
            Entry held = rig.step(capacity, "held");
            rig.flood(capacity, 5000);
            assertThat(Table.of(capacity).weight()).isLessThan(2 * Rig.SMALL.ledgers());
            Entry turnedAway = rig.step(capacity, "new");
            assertThat(turnedAway.refuses() && turnedAway.terms().unchecked()).isTrue();
            assertThat(rig.step(capacity, "held").remaining()).isEqualTo(3);
            assertThat(IntStream.range(0, 50))
                    .allMatch(i -> rig.step(rate, "new" + i).isCharged());

            IntStream.range(0, 5000)
                    .forEach(i -> rig.amend(Amendment.RELEASE, new Entry(held.terms(), "flood-" + i, null)));
            rig.store.sweep();
            rig.store.sweep();
            assertThat(rig.step(capacity, "new").isCharged()).isTrue();
            assertThat(rig.reports).containsExactly("Memory is full of counters that may not be evicted", "recovered");
        }
    }

    @Test
    void aKeyThatStaysInMemoryIsSavedAfterEachChangeAndOnlyThen() {
        try (Rig rig = new Rig(folder, null)) {
            Terms limit = rig.limit("m", Kind.FIXED, MONTHS, 5);
            for (int round = 0; round < 3; round++) {
                rig.step(limit, "ana");
                rig.store.save();
            }
            long written = Folders.bytes(folder);
            rig.used(limit, "ana");
            rig.store.save();
            assertThat(Folders.bytes(folder)).isEqualTo(written);
        }
        try (Rig rig = new Rig(folder, null)) {
            assertThat(rig.used(rig.limit("m", Kind.FIXED, MONTHS, 5), "ana")).isEqualTo(3);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFloodOnAFailingDiskTakesNoEarlierCallersPlaceAndLeavesOnceTheDiskIsBack() throws IOException {
        long charged;
        try (Rig rig = new Rig(folder, null)) {
            rig.step(rig.limit("c", Kind.CAPACITY, MINUTES, 5), "early");
        }
        try (Rig rig = new Rig(folder, null)) {
            Terms capacity = rig.limit("c", Kind.CAPACITY, MINUTES, 5);
            Path ledgers = folder.resolve("ledgers");
            Path away = Files.move(ledgers, folder.resolve("away"));
            charged = IntStream.range(0, 5000)
                    .filter(i -> rig.step(capacity, "k" + i).isCharged())
                    .count();
            rig.store.save();
            assertThat(rig.step(capacity, "new").terms().unchecked()).isTrue();
            assertThat(rig.step(capacity, "early").remaining()).isEqualTo(3);

            Files.move(away, ledgers);
            rig.store.save();
            rig.store.sweep();
            assertThat(Table.of(capacity).weight()).isLessThanOrEqualTo(Rig.SMALL.ledgers());
        }
        try (Rig rig = new Rig(folder, null)) {
            Terms capacity = rig.limit("c", Kind.CAPACITY, MINUTES, 5);
            assertThat(IntStream.range(0, 5000)
                            .mapToLong(i -> rig.used(capacity, "k" + i))
                            .sum())
                    .isEqualTo(charged);
        }
    }

    @Test
    void idleKeysAreReclaimedWithoutTraffic() {
        try (Rig rig = new Rig(null, null)) {
            Terms limit = rig.limit("a", Kind.SLIDING, MINUTES, 5);
            rig.flood(limit, 1000);
            rig.clock.advance(Duration.ofMinutes(3));
            rig.step(limit, "recent");
            rig.store.sweep();
            assertThat(Table.of(limit).size()).isEqualTo(1);
            assertThat(rig.used(limit, "recent")).isEqualTo(1);
            assertThat(limit.book().evictions()).isZero();
        }
    }

    @Test
    void aDroppedLimitLeavesMemoryAndKeepsWhatLasts() {
        try (Rig rig = new Rig(folder, null)) {
            Terms month = rig.limit("m", Kind.FIXED, MONTHS, 5);
            Terms minute = rig.limit("s", Kind.SLIDING, MINUTES, 5);
            Terms kept = rig.limit("k", Kind.SLIDING, MINUTES, 5);
            List.of(month, minute, kept).forEach(limit -> rig.flood(limit, 100));
            rig.store.retain(Set.of(kept.meter().id()));
            rig.store.sweep();
            assertThat(Table.of(month).weight() + Table.of(minute).weight()).isZero();
            assertThat(Table.of(kept).size()).isEqualTo(100);
            assertThat(rig.used(rig.limit("m", Kind.FIXED, MONTHS, 5), "flood-7"))
                    .isEqualTo(1);
        }
    }

    @Test
    void aReceiptThatAResetVoidedStaysVoidAfterTheLedgerIsForgotten() {
        try (Rig rig = new Rig(null, null)) {
            Terms slots = rig.limit("s", Kind.CONCURRENT, MINUTES, 5);
            Entry early = rig.step(slots, "ana");
            rig.amend(Amendment.RESET, early);
            rig.store.sweep();
            assertThat(Table.of(slots).size()).isZero();
            rig.step(slots, "ana");
            rig.amend(Amendment.REFUND, early);
            assertThat(rig.used(slots, "ana")).isEqualTo(1);
        }
    }

    @Test
    void usageIsExactWhileThreadsSpillSaveAndCompact() {
        try (Rig rig = new Rig(folder, 8L)) {
            Terms day = rig.limit("d", Kind.SLIDING, DAYS, 1_000_000);
            Terms month = rig.limit("m", Kind.FIXED, MONTHS, 1_000_000);
            List<Runnable> chores = List.of(rig.store::save, rig.store::sweep, rig.store::compact);
            long admitted = Threads.race(6, 3000, thread -> {
                ThreadLocalRandom random = ThreadLocalRandom.current();
                if (thread < chores.size() && random.nextInt(50) == 0) {
                    chores.get(thread).run();
                }
                Entry second = new Entry(month, "k" + random.nextInt(40), null);
                return rig.store.step(new Entry(day, "k" + random.nextInt(400), second), true, rig.clock.millis());
            });
            assertThat(admitted).isEqualTo(18_000);
            for (Terms limit : List.of(day, month)) {
                List<KeyUsage> usages = new ArrayList<>();
                rig.store.scan(limit, rig.clock.millis(), usages::add);
                assertThat(usages.stream().mapToLong(KeyUsage::used).sum()).isEqualTo(18_000);
                assertThat(limit.book().evictions()).isZero();
            }
            assertThat(rig.reports).isEmpty();
        }
    }

    @Test
    void theFolderDoesNotGrowWithRewritesAndEmptiesWithTime() {
        try (Rig rig = new Rig(folder, null)) {
            Terms limit = rig.limit("m", Kind.FIXED, MONTHS, 1000);
            for (int round = 0; round < 40; round++) {
                rig.flood(limit, 1000);
                rig.store.save();
                rig.store.compact();
                assertThat(Folders.bytes(folder)).isLessThan(300_000);
            }
            assertThat(rig.used(limit, "flood-1")).isEqualTo(40);
            rig.clock.advance(Duration.ofDays(31));
            rig.store.compact();
            assertThat(Folders.bytes(folder)).isLessThan(25_000);
        }
    }

    @Test
    void aCompactionKeepsWhatIsAboutToExpire() {
        try (Rig rig = new Rig(folder, 10L)) {
            Terms limit = rig.limit("d", Kind.SLIDING, DAYS, 5);
            rig.flood(limit, 1000);
            rig.store.save();
            rig.clock.advance(Duration.ofDays(1).minusMillis(1));
            rig.store.compact();
            assertThat(IntStream.range(0, 1000)).allMatch(i -> rig.used(limit, "flood-" + i) == 1);
        }
    }

    @Test
    void resetsOfUnknownKeysDoNotFillMemory() {
        try (Rig rig = new Rig(null, 10L)) {
            Terms limit = rig.limit("a", Kind.SLIDING, MINUTES, 5);
            IntStream.range(0, 100).forEach(i -> rig.amend(Amendment.RESET, new Entry(limit, "k" + i, null)));
            assertThat(Table.of(limit).size()).isLessThanOrEqualTo(10);
        }
    }

    @Test
    void aScanShowsTheSlotsOfAKeyWhoseBanIsOnDisk() {
        try (Rig rig = new Rig(folder, null)) {
            Terms slots = rig.limit("s", Kind.CONCURRENT, MINUTES, 1, Duration.ofHours(2));
            rig.step(slots, "ana");
            rig.step(slots, "ana");
            rig.store.save();
            List<KeyUsage> usages = new ArrayList<>();
            rig.store.scan(slots, rig.clock.millis(), usages::add);
            assertThat(usages).containsExactly(new KeyUsage("ana", 1, Duration.ofHours(2)));
        }
    }
}
