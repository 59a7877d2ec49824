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
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The ledgers of one meter that are in memory, by key. They come in by the {@link Loader}. */
final class Table implements Book {
    /** A ledger, its node in the map, and its part of the map's array. */
    private static final int ENTRY_BYTES = 80 + 32 + 12;

    private static final int BAN_BYTES = 24;
    private static final int SMALL = 256;
    private static final int MOST_IF_SPARSE = 4096;

    /** Itself, or the table that it stands in for in the {@link Overflow}. */
    final Table home;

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

    /** How many keys the map was made for. */
    private int fittedTo = 4;

    private Iterator<Map.Entry<Object, Ledger>> hand = Collections.emptyIterator();

    /** Whether the policy no longer has this meter. */
    volatile boolean dropped;

    /** How many calls for room it is still excused from. Guarded by the evictor. */
    int respite;

    /** The table whose ledgers may follow this one's. This and the next two are {@link Kinship}'s. */
    @Nullable
    Table follower;

    /** Whether it is some table's follower. */
    boolean hasLeader;

    /** Whether its ledgers follow no longer, because some step takes them after another table's. */
    volatile boolean estranged;

    Table(Meter meter, @Nullable Shelf shelf, Budget budget, Stripes loading) {
        this.home = this;
        this.meter = meter;
        this.shelf = shelf;
        this.budget = budget;
        this.loading = loading;
    }

    /** A stand-in. */
    Table(Table home, Budget budget) {
        this.home = home;
        this.meter = home.meter;
        this.shelf = null;
        this.budget = budget;
        this.loading = home.loading;
    }

    boolean isStandIn() {
        return home != this;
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
        Ledger ledger = get(key);
        return ledger != null && ledger.lock() ? ledger : null;
    }

    /** The key's ledger, unlocked and possibly retired. */
    @Nullable
    Ledger get(Object key) {
        // All the maps of a process share one profile, so only a known type lets the JIT inline the hash.
        return key instanceof String text ? ledgers.get(text) : ledgers.get(key);
    }

    /** Takes note of what was done to a ledger that is still locked. */
    void touched(Object key, Ledger ledger, int rank, boolean changed, long now) {
        ledger.rank(rank);
        reweigh(ledger);
        if (changed && shelf != null) {
            shelf.changed(key, ledger, now);
        }
        if (shelf == null || shelf.ignoresGrants(ledger)) {
            ledger.markQuiet();
        }
    }

    private void reweigh(Ledger ledger) {
        int growth = ledger.reweigh();
        if (growth != 0) {
            weigh(growth);
        }
    }

    void countReset() {
        home.resets.incrementAndGet();
    }

    /** The key's ledger, unlocked; null if it is not in memory. */
    @Nullable
    Ledger find(Object key) {
        Ledger ledger = get(key);
        return ledger == null || ledger.isRetired() ? null : ledger;
    }

    Ledger newLedger() {
        return Ledger.local(meter, resets.get());
    }

    /** Takes in the ledger of an absent key, whose stripe the caller holds. */
    void add(Object key, Ledger ledger) {
        weigh(fixedBytes(key) + ledger.reweigh());
        ledgers.put(key, ledger);
        peak = Math.max(peak, size());
    }

    private int fixedBytes(Object key) {
        return ENTRY_BYTES + Keys.weight(key) + (meter.bans() ? BAN_BYTES : 0);
    }

    /** Takes a locked ledger out of memory for good, and counts it if that loses anything. */
    void retire(Object key, Ledger ledger, boolean lost) {
        ledger.retire();
        remove(key, ledger);
        weigh(-(fixedBytes(key) + ledger.weight()));
        if (lost) {
            home.evictions.incrementAndGet();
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
                    reweigh(ledger); // To be written, a log puts its holds on a tape.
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

    /**
     * Replaces a map that has mostly emptied, because a map never gives back its array; and a small one that has filled,
     * with a sparse one, because addresses and numbered keys have hashes that crowd into few of its bins.
     */
    void refit() {
        int size = size();
        boolean isSmall = size <= MOST_IF_SPARSE;
        if ((peak > SMALL && size < peak / 4) || (isSmall && size > 2 * fittedTo)) {
            loading.withAll(() -> {
                ConcurrentHashMap<Object, Ledger> fitted = new ConcurrentHashMap<>(isSmall ? 4 * size : size);
                fitted.putAll(ledgers);
                ledgers = fitted;
                peak = fittedTo = size();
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
