package dev.cupo.jcache;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Secrets;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** The store when Ehcache has no tier but the heap. Engines with the same namespace share one {@link Heap}. */
final class HeapStore implements Store {
    private static final Commons<Heap> HEAPS = new Commons<>(Heap::close);

    final Heap heap;

    private final Commons<Heap>.Claim claim;
    private final Secrets secrets;

    HeapStore(StoreContext context, long defaultMaxKeys) {
        long maxKeys = Objects.requireNonNullElse(context.options().maxKeys(), defaultMaxKeys);
        claim = HEAPS.claim(context.options().namespace(), () -> new Heap(context, maxKeys));
        heap = claim.get();
        secrets = context.secrets();
    }

    @Override
    public Book open(Meter meter) {
        return heap.open(meter);
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public Object partition(Entry entry) {
        return entry.terms().book() instanceof HeapTable;
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        return first.terms().book() instanceof HeapTable
                ? lockAndStep(first, first, admissible, now)
                : heap.lasting.step(first, admissible, now);
    }

    /** Recursive, so that the stack holds the locked ledgers. Meters come in one order, so it cannot deadlock. */
    private static boolean lockAndStep(Entry first, Entry entry, boolean admissible, long now) {
        HeapTable table = (HeapTable) entry.terms().book();
        Ledger ledger = table.lock(entry.key());
        try {
            ledger.inspect(entry, now);
            Entry next = entry.next();
            boolean admitted = next == null ? first.judge(admissible) : lockAndStep(first, next, admissible, now);
            ledger.post(entry, now);
            table.rank(entry, ledger, now);
            return admitted;
        } finally {
            table.unlock(entry.key(), ledger, now);
        }
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        if (!(entry.terms().book() instanceof HeapTable table)) {
            heap.lasting.amend(amendment, entry, receipt, now);
            return;
        }
        Ledger ledger = table.lock(entry.key());
        try {
            ledger.amend(amendment, entry.terms(), receipt, now);
        } finally {
            table.unlock(entry.key(), ledger, now);
        }
    }

    @Override
    public void scan(Terms terms, long now, Consumer<KeyUsage> visitor) {
        if (!(terms.book() instanceof HeapTable table)) {
            heap.lasting.scan(terms, now, visitor);
            return;
        }
        table.ledgers().forEach((key, ledger) -> {
            String stored = secrets.storedKey(terms.meter(), key);
            if (ledger.lock()) {
                Optional<KeyUsage> usage = Store.usage(stored, ledger, terms, now);
                ledger.unlock();
                usage.ifPresent(visitor);
            }
        });
    }

    @Override
    public Records records() {
        return heap.lasting.records();
    }

    @Override
    public void close() {
        claim.release();
    }
}
