package dev.cupo.store.embedded;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.MONTHS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.testing.Threads;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
class KinshipTest {
    private final Rig rig = new Rig(null, null);
    private final Terms minute = rig.limit("a", Kind.SLIDING, MINUTES, 20);
    private final Terms other = rig.limit("b", Kind.SLIDING, MINUTES, 20);
    private final Terms day = rig.limit("c", Kind.SLIDING, DAYS, 20);
    private final Terms month = rig.limit("d", Kind.FIXED, MONTHS, 20);

    @AfterEach
    void close() {
        rig.close();
    }

    private Entry step(String key, Terms... limits) {
        Entry first = null;
        for (int i = limits.length - 1; i >= 0; i--) {
            first = new Entry(limits[i], limits[i].equals(other) ? "another" : key, first);
        }
        rig.store.step(first, true, rig.clock.millis());
        return first;
    }

    private static Stream<Boolean> following(Terms... limits) {
        return Stream.of(limits).map(limit -> Table.of(limit).find("ana").isFollowing());
    }

    private Stream<Long> usage(Terms... limits) {
        return Stream.of(limits).map(limit -> rig.used(limit, "ana"));
    }

    @Test
    void ledgersThatAreTakenInARowUnderOneKeyShareALockAndStillCountApart() {
        step("ana", minute, day, month);
        assertThat(following(minute, day, month)).containsExactly(false, true, true);

        step("ana", day, month);
        step("ana", month);
        rig.amend(Amendment.REFUND, step("ana", minute, day).next());
        assertThat(usage(minute, day, month)).containsExactly(2L, 2L, 3L);
        assertThat(following(minute, day, month)).containsExactly(false, true, true);
    }

    @Test
    void aFollowerWithNoRoomRefusesTheWholeStep() {
        step("ana", minute, month.withCost(20));
        assertThat(step("ana", minute, month).next().refuses()).isTrue();
        assertThat(usage(minute, month)).containsExactly(1L, 20L);
    }

    @Test
    void aFollowerOutlivesItsLeaderAndFollowsTheNextOne() {
        step("ana", minute, day, month);
        rig.clock.advance(Duration.ofMinutes(3));
        rig.store.sweep();
        assertThat(Table.of(minute).size()).isZero();
        assertThat(following(day, month)).containsOnly(false);

        step("ana", minute, day, month);
        assertThat(following(minute, day, month)).containsExactly(false, true, true);
        assertThat(usage(minute, day, month)).containsExactly(1L, 2L, 2L);
    }

    @Test
    void aStepThatComesBetweenTwoLedgersPartsThemForGood() {
        step("ana", minute, day, month);
        step("ana", minute, other, day, month);
        step("ben", minute, day, month);
        assertThat(usage(minute, day, month)).containsOnly(2L);
        assertThat(following(minute, day, month)).containsExactly(false, false, true);
        assertThat(Table.of(day).find("ben").isFollowing()).isFalse();
    }

    @Test
    void neighboursUnderDifferentKeysAreNotMistakenForKin() {
        step("ana", minute, day);
        step("ben", minute, day);
        rig.store.step(new Entry(minute, "ben", new Entry(day, "ana", null)), true, rig.clock.millis());
        assertThat(usage(minute, day)).containsExactly(1L, 2L);
        assertThat(rig.used(day, "ben")).isOne();
    }

    /** With so few keys in memory, rings are made and broken all the time. */
    @Test
    void usageIsExactWhileThreadsTakeAnyPartOfARing(@TempDir Path folder) {
        try (Rig spilling = new Rig(folder, 3L)) {
            List<Terms> limits = Stream.of("a", "b", "c", "d")
                    .map(name -> spilling.limit(name, Kind.FIXED, MONTHS, 1_000_000))
                    .toList();
            List<Random> randoms = IntStream.range(0, 6).mapToObj(Random::new).toList();
            AtomicLongArray expected = new AtomicLongArray(limits.size());
            Threads.race(randoms.size(), 4000, thread -> {
                Random random = randoms.get(thread);
                if (thread == 0 && random.nextInt(200) == 0) {
                    spilling.store.save();
                    spilling.store.sweep();
                }
                String key = "k" + random.nextInt(4);
                int from = random.nextInt(limits.size());
                Entry first = null;
                for (int i = random.nextInt(from, limits.size()); i >= from; i--) {
                    first = new Entry(limits.get(i), key, first);
                    expected.incrementAndGet(i);
                }
                return spilling.store.step(first, true, spilling.clock.millis());
            });
            for (int i = 0; i < limits.size(); i++) {
                Terms limit = limits.get(i);
                assertThat(IntStream.range(0, 4)
                                .mapToLong(key -> spilling.used(limit, "k" + key))
                                .sum())
                        .isEqualTo(expected.get(i));
            }
        }
    }
}
