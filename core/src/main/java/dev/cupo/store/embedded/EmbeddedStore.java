package dev.cupo.store.embedded;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.Records;
import dev.cupo.store.Secrets;
import dev.cupo.store.Store;
import dev.cupo.store.StoreContext;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Ledgers in this process. A step locks its ledgers in the order of their meters, so it cannot deadlock. */
public final class EmbeddedStore implements Store {
    private final Map<String, Table> tables = new ConcurrentHashMap<>();
    private final Records records = new MemoryRecords();
    private final Secrets secrets;

    public EmbeddedStore(StoreContext context) {
        this.secrets = context.secrets();
    }

    @Override
    public Book open(Meter meter) {
        return tables.computeIfAbsent(meter.id(), id -> new Table(meter));
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        return step(first, first, admissible, now);
    }

    /** Recursive, so that the stack holds the locked ledgers and the step allocates nothing. */
    private static boolean step(Entry first, Entry entry, boolean admissible, long now) {
        Ledger ledger = table(entry.terms()).lock(entry.key());
        try {
            ledger.inspect(entry, now);
            Entry next = entry.next();
            boolean admitted = next == null ? first.judge(admissible) : step(first, next, admissible, now);
            ledger.post(entry, now);
            return admitted;
        } finally {
            ledger.unlock();
        }
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        Ledger ledger = table(entry.terms()).lock(entry.key());
        try {
            ledger.amend(amendment, entry.terms(), receipt, now);
        } finally {
            ledger.unlock();
        }
    }

    @Override
    public void scan(Terms terms, long now, Consumer<KeyUsage> visitor) {
        table(terms).forEach((key, ledger) -> {
            if (!ledger.lock()) {
                return;
            }
            long used = ledger.usage(terms, now);
            long ban = Math.max(0, ledger.bannedUntil() - now);
            ledger.unlock();
            if (used > 0 || ban > 0) {
                visitor.accept(new KeyUsage(secrets.storedKey(terms.meter(), key), used, Duration.ofMillis(ban)));
            }
        });
    }

    private static Table table(Terms terms) {
        return (Table) terms.book();
    }

    @Override
    public Records records() {
        return records;
    }

    @Override
    public void close() {
        tables.clear();
    }
}
