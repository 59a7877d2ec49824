package dev.cupo.store.embedded;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.limit.OnFailure;
import dev.cupo.limit.Period;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Background;
import dev.cupo.store.spi.Secrets;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreOptions;
import dev.cupo.testing.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A store with small bounds, whose chores run only when the test calls them. */
final class Rig implements StoreContext.Health, AutoCloseable {
    static final Bounds SMALL = new Bounds(200_000, 50_000, 20_000, 200_000);

    final TestClock clock = new TestClock();
    final List<String> reports = new CopyOnWriteArrayList<>();
    final EmbeddedStore store;

    Rig(Path folder, Long maxKeys) {
        StoreOptions options = new StoreOptions("memory", "test", "s", folder, maxKeys, null, null, Duration.ZERO);
        Background idle = new Background(chore -> new Thread(() -> {}));
        store = new EmbeddedStore(new StoreContext(options, new Secrets("s"), clock, idle, this), SMALL);
    }

    Terms limit(String name, Kind kind, ChronoUnit period, long quota, Duration ban) {
        return limit(name, kind, period, quota, ban, kind == Kind.CAPACITY ? OnFailure.REFUSE : OnFailure.LOCAL);
    }

    Terms limit(String name, Kind kind, ChronoUnit period, long quota, Duration ban, OnFailure onFailure) {
        Meter meter = new Meter(name, kind, new Period(1, period), ZoneOffset.UTC, List.of("user"), false, ban);
        Book book = store.open(meter);
        return new Terms(
                this,
                book,
                meter,
                quota,
                quota,
                1,
                Terms.Role.ENFORCED,
                Terms.Charging.IF_ADMITTED,
                ban.toMillis(),
                1000,
                onFailure,
                false);
    }

    Terms limit(String name, Kind kind, ChronoUnit period, long quota) {
        return limit(name, kind, period, quota, Duration.ZERO);
    }

    Entry step(Terms terms, String key) {
        Entry entry = new Entry(terms, key, null);
        store.step(entry, true, clock.millis());
        return entry;
    }

    long used(Terms terms, String key) {
        return terms.depth() - step(terms.asPeek(), key).room();
    }

    void amend(Amendment amendment, Entry entry) {
        store.amend(amendment, entry, entry.receipt(), clock.millis());
    }

    void flood(Terms terms, int keys) {
        for (int i = 0; i < keys; i++) {
            step(terms, "flood-" + i);
        }
    }

    @Override
    public void failed(String name, StoreException cause) {
        reports.add(cause.getMessage());
    }

    @Override
    public void recovered(String name) {
        reports.add("recovered");
    }

    @Override
    public void close() {
        store.close();
    }
}
