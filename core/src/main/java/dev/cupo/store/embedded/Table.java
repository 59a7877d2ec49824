package dev.cupo.store.embedded;

import dev.cupo.ledger.Book;
import dev.cupo.ledger.Keys;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.store.embedded.Item.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The ledgers of one meter that are in memory, by key.
 *
 * <p>A key has one true ledger. It is handed to the shelf before it retires, and is loaded only under its key's stripe
 * by a thread that has seen it absent or retired. So no load can bring back an older state.
 */
final class Table implements Book {
    /** A ledger, its node in the map, and its part of the map's array. */
    private static final int ENTRY_BYTES = 80 + 32 + 12;

    private static final int SMALL = 256;

    private final Meter meter;
    private final @Nullable Shelf shelf;
    private final Budget budget;
    private final Stripes loading;
    private final AtomicLong weight = new AtomicLong();
    private final AtomicLong evictions = new AtomicLong();
    private volatile ConcurrentHashMap<Object, Ledger> ledgers = new ConcurrentHashMap<>();

    /** New ledgers start from this, so that what a reset voided stays void after its ledger is forgotten. */
    private final AtomicInteger resets = new AtomicInteger();

    /** About the most keys that the map has had; races only make it a little low. */
    private int peak;

    private Iterator<Map.Entry<Object, Ledger>> hand = Collections.emptyIterator();

    /** Whether the policy no longer has this meter. */
    volatile boolean dropped;

    /** How many calls for room it is still excused from. Guarded by the evictor. */
    int respite;

    Table(Meter meter, @Nullable Shelf shelf, Budget budget, Stripes loading) {
        this.meter = meter;
        this.shelf = shelf;
        this.budget = budget;
        this.loading = loading;
    }

    static Table of(Terms terms) {
        return (Table) terms.book();
    }

    @Override
    public Meter meter() {
        return meter;
    }

    @Override
    public long evictions() {
        return evictions.get();
    }

    @Nullable
    Shelf shelf() {
        return shelf;
    }

    int size() {
        return ledgers.size();
    }

    long weight() {
        return weight.get();
    }

    /** The key's ledger, locked; null if it is not in memory. */
    @Nullable
    Ledger lock(Object key) {
        // All the maps of a process share one profile, so only a known type lets the JIT inline the hash.
        Ledger ledger = key instanceof String text ? ledgers.get(text) : ledgers.get(key);
        return ledger != null && ledger.lock() ? ledger : null;
    }

    /** Takes note of what was done to a ledger that is still locked. */
    void touched(Object key, Ledger ledger, int rank, boolean changed, long now) {
        ledger.rank(rank);
        int growth = ledger.reweigh();
        if (growth != 0) {
            weigh(growth);
        }
        if (changed && shelf != null) {
            shelf.changed(key, ledger, now);
        }
    }

    void countReset() {
        resets.incrementAndGet();
    }

    /** The key's ledger, unlocked; null if it is not in memory. */
    @Nullable
    Ledger find(Object key) {
        Ledger ledger = ledgers.get(key);
        return ledger == null || ledger.isRetired() ? null : ledger;
    }

    /** Decides whether a table takes one more key, which the disk may know. */
    interface Door {
        boolean admits(Table table, boolean known);
    }

    /**
     * Brings the key's ledger from the disk, or makes one. The caller holds no ledger's lock.
     *
     * @param mayStartAfresh whether to do without a stored ledger that is damaged, rather than to fail
     * @return false if it was not let in
     */
    boolean load(Object key, Terms terms, boolean mayStartAfresh, Door door) {
        if (find(key) != null) {
            return true;
        }
        Lock stripe = loading.of(key);
        stripe.lock();
        try {
            if (find(key) == null) {
                Ledger stored = shelf == null ? null : shelf.read(key, terms, mayStartAfresh);
                if (!door.admits(this, stored != null)) {
                    return false;
                }
                Ledger ledger = stored != null ? stored : Ledger.local(meter, resets.get());
                weigh(ENTRY_BYTES + Keys.weight(key) + ledger.reweigh());
                ledgers.put(key, ledger);
                peak = Math.max(peak, size());
            }
            return true;
        } finally {
            stripe.unlock();
        }
    }

    /** Takes a locked ledger out of memory for good, and counts it if that loses anything. */
    void retire(Object key, Ledger ledger, boolean lost) {
        ledger.retire();
        remove(key, ledger);
        weigh(-(ENTRY_BYTES + Keys.weight(key) + ledger.weight()));
        if (lost) {
            evictions.incrementAndGet();
        }
    }

    void remove(Object key, Ledger retired) {
        ledgers.remove(key, retired);
    }

    private void weigh(long bytes) {
        weight.addAndGet(bytes);
        budget.add(bytes);
    }

    /** Hands all changes to the shelf, or as many as a failing disk leaves room for. */
    void save() {
        if (shelf == null) {
            return;
        }
        List<Object> keys = shelf.takeUnsaved();
        for (int i = 0; i < keys.size(); i++) {
            if (!shelf.clearBacklog()) {
                shelf.putBack(keys.subList(i, keys.size()));
                return;
            }
            save(keys.get(i), shelf);
        }
    }

    private void save(Object key, Shelf shelf) {
        Ledger ledger = find(key);
        if (ledger == null) {
            return;
        }
        Name name = shelf.name(key); // Slow next to a step, so it is done before the lock.
        if (ledger.lock()) {
            try {
                if (ledger.isUnsaved()) {
                    shelf.put(name, ledger);
                }
            } finally {
                ledger.unlock();
            }
        }
    }

    /** The next ledgers, unlocked, in a round of the table that never ends. A small table gives all of its own. */
    synchronized List<Map.Entry<Object, Ledger>> next(int most) {
        int count = Math.min(most, size());
        List<Map.Entry<Object, Ledger>> next = new ArrayList<>(count);
        if (count < most) {
            hand = Collections.emptyIterator();
        }
        for (int i = 0; i < count; i++) {
            if (!hand.hasNext()) {
                hand = ledgers.entrySet().iterator();
            }
            if (hand.hasNext()) {
                next.add(hand.next());
            }
        }
        return next;
    }

    /** Replaces a map that has mostly emptied, because a map never gives back its array. */
    void shrink() {
        if (peak > SMALL && size() < peak / 4) {
            loading.withAll(() -> {
                ledgers = new ConcurrentHashMap<>(ledgers);
                peak = size();
            });
            synchronized (this) {
                hand = Collections.emptyIterator();
            }
        }
    }

    void forEach(BiConsumer<Object, Ledger> visitor) {
        ledgers.forEach(visitor);
    }
}
