package dev.cupo.jcache;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.limit.OnFailure;
import dev.cupo.limit.Period;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Background;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Secrets;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreOptions;
import dev.cupo.testing.Logs;
import dev.cupo.testing.TestClock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SweepTest {
    private static final Meter METER =
            new Meter("a", Kind.SLIDING, new Period(1, ChronoUnit.MINUTES), ZoneOffset.UTC, List.of("user"), false);

    private final TestClock clock = new TestClock();

    @AutoClose
    private final Background background = new Background(Thread::new);

    private final StoreContext context = new StoreContext(
            new StoreOptions("jcache", "sweep", "secret", null, null, null, null, Duration.ofSeconds(10)),
            new Secrets("secret"),
            clock,
            background,
            null);

    /** Leaves one key that is idle, one that is banned and one that is in use. */
    private void fill(Store store) {
        take(store, "idle", 1);
        take(store, "banned", 9);
        clock.advance(ofMinutes(3));
        take(store, "busy", 1);
    }

    private void take(Store store, String key, long cost) {
        take(store, METER, key, cost);
    }

    private void take(Store store, Meter meter, String key, long cost) {
        Book book = store.open(meter);
        long ban = ofMinutes(10).toMillis();
        Terms terms = new Terms(
                this,
                book,
                meter,
                5,
                5,
                cost,
                Terms.Role.ENFORCED,
                Terms.Charging.IF_ADMITTED,
                ban,
                0,
                OnFailure.LOCAL,
                false);
        store.step(new Entry(terms, key, null), true, clock.millis());
    }

    @Test
    void ehcacheLosesIdleKeysWithoutTraffic() {
        try (HeapStore store = new HeapStore(context, 100)) {
            HeapTable table = (HeapTable) store.open(METER);
            fill(store);
            store.heap.sweep();
            assertThat(table.ledgers()).containsOnlyKeys("banned", "busy");
            clock.advance(ofMinutes(10));
            store.heap.sweep();
            assertThat(table.ledgers()).isEmpty();
        }
    }

    @Test
    void soDoesAnyOtherProvider() {
        try (TextStore store = TextStore.open(UnreliableProvider.class.getName(), context, TextCaches::openAll)) {
            store.records().replace("brief", null, new byte[1], 1, clock.millis());
            store.records().replace("lasting", null, new byte[1], Records.FOREVER, clock.millis());
            fill(store);
            store.sweeper.sweepIfDue(clock.millis());
            assertThat(keys("short")).containsExactlyInAnyOrder("cupo", METER + ":banned", METER + ":busy");
            assertThat(keys("kept"))
                    .containsExactlyInAnyOrder("cupo", "record:lasting", "record:sweep", "record:size", "record:keys");

            clock.advance(ofMinutes(4));
            store.sweeper.sweepIfDue(clock.millis());
            assertThat(keys("short")).hasSize(3);
            clock.advance(ofMinutes(6));
            store.sweeper.sweepIfDue(clock.millis());
            assertThat(keys("short")).containsExactly("cupo");
        }
    }

    @Test
    void aCacheOfLongRatesThatHasEvictedIsReportedOnce() {
        try (TextStore store = TextStore.open(UnreliableProvider.class.getName(), context, TextCaches::openAll);
                Logs logs = new Logs()) {
            UnreliableProvider.manager.getCache("cupo-sweep-long").clear();
            for (int sweep = 0; sweep < 2; sweep++) {
                store.sweeper.sweepIfDue(clock.millis());
                clock.advance(ofMinutes(6));
            }
            assertThat(logs.lines())
                    .singleElement()
                    .asString()
                    .startsWith("WARNING The cache cupo-sweep-long has evicted");
        }
    }

    private TextStore withRoomForRecords(long bytes) {
        return TextStore.open(UnreliableProvider.class.getName(), context, opener -> {
            TextCaches caches = TextCaches.openAll(opener);
            return new TextCaches(caches.brief(), caches.lasting(), caches.kept(), caches.roomForLongKeys(), bytes);
        });
    }

    private boolean add(Store store, String key) {
        return store.records().replace(key, null, new byte[1000], ofMinutes(8).toMillis(), clock.millis());
    }

    @Test
    void noServerTakesNewRecordsPastTheBoundUntilSomeExpire() {
        try (TextStore here = withRoomForRecords(4000);
                TextStore there = withRoomForRecords(4000)) {
            assertThat(List.of("a", "b", "c")).allMatch(key -> add(here, key));
            assertThatExceptionOfType(StoreException.class)
                    .isThrownBy(() -> add(here, "d"))
                    .matches(full -> !full.isOutage() && !full.mayHaveRun());
            here.sweeper.sweepIfDue(clock.millis());
            there.sweeper.sweepIfDue(clock.millis());
            assertThatExceptionOfType(StoreException.class).isThrownBy(() -> add(there, "d"));

            assertThat(add(there, "a"))
                    .as("a repeat learns that its key is taken")
                    .isFalse();
            Records records = there.records();
            assertThat(records.replace("a", new byte[1000], new byte[2000], 1000, clock.millis()))
                    .isTrue();
            assertThat(records.replace("overrides", null, new byte[1], Records.FOREVER, clock.millis()))
                    .isTrue();

            clock.advance(ofMinutes(10));
            there.sweeper.sweepIfDue(clock.millis());
            here.sweeper.sweepIfDue(clock.millis());
            assertThat(add(here, "d")).isTrue();
        }
    }

    private TextStore withRoomForLongKeys(long keys) {
        return TextStore.open(UnreliableProvider.class.getName(), context, opener -> {
            TextCaches caches = TextCaches.openAll(opener);
            return new TextCaches(caches.brief(), caches.lasting(), caches.kept(), keys, caches.roomForRecords());
        });
    }

    @Test
    void noServerTakesNewKeysOfLongRatesPastTheBoundUntilSomeEnd() {
        Meter hours =
                new Meter("b", Kind.SLIDING, new Period(2, ChronoUnit.HOURS), ZoneOffset.UTC, List.of("user"), false);
        try (TextStore here = withRoomForLongKeys(2);
                TextStore there = withRoomForLongKeys(2)) {
            take(here, hours, "a", 1);
            take(here, hours, "b", 1);
            here.sweeper.sweepIfDue(clock.millis());
            there.sweeper.sweepIfDue(clock.millis());
            assertThatExceptionOfType(StoreException.class)
                    .isThrownBy(() -> take(there, hours, "c", 1))
                    .matches(StoreException::isFull);

            clock.advance(ofMinutes(100));
            take(there, hours, "a", 1);
            clock.advance(ofMinutes(30));
            here.sweeper.sweepIfDue(clock.millis());
            there.sweeper.sweepIfDue(clock.millis());
            take(there, hours, "c", 1);
            assertThat(keys("long")).containsExactlyInAnyOrder("cupo", hours + ":a", hours + ":c");
        }
    }

    private static List<Object> keys(String cache) {
        List<Object> keys = new ArrayList<>();
        UnreliableProvider.manager.getCache("cupo-sweep-" + cache).forEach(entry -> keys.add(entry.getKey()));
        return keys;
    }
}
