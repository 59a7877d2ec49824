package dev.cupo.jcache;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.LedgerId;
import dev.cupo.store.Records;
import dev.cupo.store.Secrets;
import dev.cupo.store.Step;
import dev.cupo.store.Store;
import dev.cupo.store.StoreContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ledgers as strings in the caches of any provider, changed by compare-and-set. */
final class TextStore implements Store {
    private static final Duration SWEEP_PAUSE = Duration.ofMinutes(1);
    private static final int STRIPES = 1024;

    /** The keys of a meter's ledgers start with its prefix. */
    private record Prefixed(Meter meter, String prefix) implements Book {}

    final Sweeper sweeper;

    private final Connection connection;
    private final Records records;
    private final Secrets secrets;

    /** Steps are combined already; these keep this server's refunds from racing them too. */
    private final List<Lock> stripes =
            Stream.<Lock>generate(ReentrantLock::new).limit(STRIPES).toList();

    private TextStore(Connection connection, Secrets secrets) {
        this.connection = connection;
        this.secrets = secrets;
        this.records = new TextRecords(connection);
        this.sweeper = new Sweeper(connection, records);
    }

    static TextStore open(String provider, StoreContext context) {
        TextStore store = new TextStore(new Connection(provider, context), context.secrets());
        context.background()
                .every(
                        SWEEP_PAUSE,
                        "jcache-sweep",
                        () -> store.sweeper.sweepIfDue(context.clock().millis()));
        return store;
    }

    @Override
    public Book open(Meter meter) {
        return new Prefixed(meter, meter.id() + ":");
    }

    @Override
    public Object partition(Entry entry) {
        return LedgerId.of(entry);
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        Step step = new Step(first, admissible, now);
        stepAll(List.of(step));
        return step.admitted();
    }

    /** Works on copies, which a call that has timed out can go on writing to. */
    @Override
    public void stepAll(List<Step> steps) {
        List<Step> drafts = new ArrayList<>(steps.size());
        steps.forEach(step -> drafts.add(new Step(copy(step.first()), step.admissible(), step.now())));
        change(drafts.get(0).first(), caches -> Contention.retry(() -> new Posting(caches, this::key).attempt(drafts)));
        for (int i = 0; i < steps.size(); i++) {
            adopt(steps.get(i).first(), drafts.get(i).first());
            steps.get(i).decide(drafts.get(i).admitted());
        }
    }

    private static Entry copy(Entry entry) {
        Entry next = entry.next();
        return new Entry(entry.terms(), entry.key(), next == null ? null : copy(next));
    }

    private static void adopt(@Nullable Entry entry, @Nullable Entry draft) {
        if (entry != null && draft != null) {
            entry.report(draft.room(), draft.waitMillis(), draft.receipt());
            adopt(entry.next(), draft.next());
        }
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        change(entry, caches -> new Posting(caches, this::key).amend(amendment, entry, receipt, now));
    }

    private void change(Entry entry, Consumer<TextCaches> work) {
        Lock stripe = stripes.get(Math.floorMod(LedgerId.of(entry).hashCode(), STRIPES));
        connection.call(caches -> {
            stripe.lock();
            try {
                work.accept(caches);
                return true;
            } finally {
                stripe.unlock();
            }
        });
    }

    private String key(Entry entry) {
        Terms terms = entry.terms();
        return prefix(terms) + secrets.storedKey(terms.meter(), entry.key());
    }

    private static String prefix(Terms terms) {
        return ((Prefixed) terms.book()).prefix;
    }

    @Override
    public void scan(Terms terms, long now, Consumer<KeyUsage> visitor) {
        String prefix = prefix(terms);
        connection.forEach(caches -> caches.of(terms.meter()), (key, text) -> {
            if (key.startsWith(prefix)) {
                KeyUsage.of(key.substring(prefix.length()), Envelope.ledger(text, terms.meter()), terms, now)
                        .ifPresent(visitor);
            }
        });
    }

    @Override
    public Records records() {
        return records;
    }

    @Override
    public void probe(Object node, long now) {
        connection.reconnect();
        connection.call(caches -> {
            caches.all().forEach(TextCache::prove);
            return true;
        });
    }

    @Override
    public void close() {
        connection.close();
    }
}
