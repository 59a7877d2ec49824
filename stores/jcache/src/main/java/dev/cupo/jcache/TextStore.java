package dev.cupo.jcache;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.spi.LedgerId;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Secrets;
import dev.cupo.store.spi.Step;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/** Ledgers as strings in the caches of any provider, changed by compare-and-set. */
final class TextStore implements Store {
    private static final Duration SWEEP_PAUSE = Duration.ofMinutes(1);

    /** The copies of what this server wrote take at most one part in this many of the heap. */
    private static final int HEAP_PER_COPIES = 64;

    /** The keys of a meter's ledgers start with its prefix. */
    private record Prefixed(Meter meter, String prefix) implements Book {}

    final Sweeper sweeper;

    private final Connection connection;
    private final TextRecords records;
    private final Secrets secrets;
    private final Gauge longKeys = new Gauge("keys");
    private final Stripes stripes = new Stripes();
    private final Copies copies = new Copies(Runtime.getRuntime().maxMemory() / HEAP_PER_COPIES);

    private TextStore(Connection connection, Secrets secrets) {
        this.connection = connection;
        this.secrets = secrets;
        this.records = new TextRecords(connection);
        this.sweeper = new Sweeper(connection, records, longKeys);
    }

    static TextStore open(String provider, StoreContext context, Function<Opener, TextCaches> layout) {
        TextStore store = new TextStore(new Connection(provider, context, layout), context.secrets());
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
    public boolean spansPartitions() {
        return true;
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        Step step = new Step(first, admissible, now);
        stepAll(List.of(step));
        return step.admitted();
    }

    @Override
    public void stepAll(List<Step> steps) {
        List<Step> narrow = new ArrayList<>(steps.size());
        for (Step step : steps) {
            if (step.first().nextLimit() == null) {
                narrow.add(step);
            } else if (steps.size() > 1 || !attemptAtOnce(step)) {
                decline(step);
            }
        }
        if (!narrow.isEmpty()) {
            change(narrow.get(0).first(), posting -> Contention.retry(() -> posting.attempt(narrow)));
        }
    }

    /** Only one attempt, and not on a busy ledger: each that is lost has to give back what the other ledgers took. */
    private boolean attemptAtOnce(Step step) {
        return stripes.attemptIfQuiet(
                step.first(),
                step.now(),
                () -> connection.call((visit, caches) -> posting(visit, caches).attempt(List.of(step))));
    }

    private static void decline(Step step) {
        step.first().chain().forEach(entry -> entry.report(Terms.UNLIMITED, 0, Entry.NO_RECEIPT));
        step.decide(false);
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        change(entry, posting -> posting.amend(amendment, entry, receipt, now));
    }

    private void change(Entry entry, Consumer<Posting> work) {
        connection.run((visit, caches) -> stripes.hold(entry, () -> work.accept(posting(visit, caches))));
    }

    private Posting posting(Visit visit, TextCaches caches) {
        return new Posting(visit, caches, copies, stripes, longKeys, this::key);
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
        Pool pool = connection.connected().of(terms.meter());
        for (TextCache cache : pool.caches()) {
            connection.forEach(cache, (key, text) -> {
                if (key.startsWith(prefix)
                        && (cache.equals(pool.main())
                                || connection.await(() -> pool.main().get(key)) == null)) {
                    Store.usage(key.substring(prefix.length()), Envelope.ledger(text, terms.meter()), terms, now)
                            .ifPresent(visitor);
                }
            });
        }
    }

    @Override
    public Records records() {
        return records;
    }

    @Override
    public void probe(Object node, long now) {
        connection.reconnect();
        connection.run((visit, caches) -> {
            for (TextCache cache : caches.all()) {
                visit.await(cache.start(Executors.callable(cache::prove)));
            }
        });
    }

    @Override
    public void close() {
        connection.close();
    }
}
