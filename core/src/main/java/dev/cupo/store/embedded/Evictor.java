package dev.cupo.store.embedded;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.limit.Kind;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Decides what leaves memory. It never waits for the disk.
 *
 * <p>To keep an order of use would cost every step a shared write. So a step only notes a {@link Rank} in its ledger,
 * and room is made by going round the heaviest table a window at a time, and dropping the lowest quarter of it.
 */
final class Evictor {
    /** For how many milliseconds an expired ledger is kept, so that a clock that steps back still finds it. */
    static final long GRACE = 60_000;

    private static final int WINDOW = 1024;

    /** A sweep looks at one in this many of a table's ledgers, and goes on while it finds much to free. */
    private static final int SWEEPS_PER_ROUND = 16;

    /** Why a ledger is asked to leave. */
    private enum Need {
        EXPIRY,
        MAX_KEYS,
        HEAP,
        DROPPED_LIMIT
    }

    /** What becomes of it. */
    private enum Fate {
        STAYS,
        /** It is empty, or the disk has it. */
        LEAVES,
        IS_SHELVED,
        IS_LOST
    }

    private final Collection<Table> tables;
    private final Budget budget;
    private final long maxKeys;

    /** Those who need room wait here, which is what holds a flood to the pace of eviction. */
    private final Lock evicting = new ReentrantLock();

    Evictor(Collection<Table> tables, Budget budget, long maxKeys) {
        this.tables = tables;
        this.budget = budget;
        this.maxKeys = maxKeys;
    }

    boolean isCrowded(Table table) {
        return budget.isExceeded() || table.size() > maxKeys;
    }

    /**
     * False only when memory is full of what may not leave, and this table has more than its share of it. Keys that the
     * disk knows are let in for longer than new ones, so that a flood cannot take the places of earlier callers.
     */
    boolean admits(Table table, boolean known) {
        return !(known ? budget.isOverrun() : budget.isExhausted()) || table.weight() <= share();
    }

    private long share() {
        return budget.shareOf(
                tables.stream().filter(table -> table.weight() > 0).count());
    }

    /** Brings a table within its number of keys, and all within the budget, sparing the key that was just served. */
    void makeRoom(Table table, @Nullable Object spared, long now) {
        evicting.lock();
        try {
            budget.attend();
            boolean progress = true;
            while (progress && table.size() > maxKeys) {
                progress = evict(table, Need.MAX_KEYS, spared, now);
            }
            long lighterThan = Long.MAX_VALUE;
            while (budget.isExceeded()) {
                Table heaviest = heaviest(lighterThan);
                if (heaviest == null) {
                    break;
                }
                long weight = heaviest.weight();
                lighterThan = evict(heaviest, Need.HEAP, spared, now) ? lighterThan : weight;
            }
        } finally {
            evicting.unlock();
        }
    }

    private @Nullable Table heaviest(long lighterThan) {
        Table heaviest = null;
        long most = share();
        for (Table table : tables) {
            long weight = table.weight();
            if (weight > most && weight < lighterThan) {
                heaviest = table;
                most = weight;
            }
        }
        return heaviest;
    }

    /** Drops the least used of one window, and returns whether there were any. */
    private boolean evict(Table table, Need need, @Nullable Object spared, long now) {
        if (table.respite > 0) {
            table.respite--;
            return false;
        }
        List<Map.Entry<Object, Ledger>> window = table.next(WINDOW);
        int[] order = new int[window.size()];
        int candidates = 0;
        Ledger justServed = spared == null ? null : table.find(spared);
        for (int i = 0; i < window.size(); i++) {
            Ledger ledger = window.get(i).getValue();
            int rank = Rank.of(ledger, table.meter());
            if (ledger != justServed && fate(table, ledger, need, now) != Fate.STAYS) {
                order[candidates++] = (ledger.heldUntil() <= now ? 0 : 1 + rank) * WINDOW + i;
            }
            if (ledger.isOnDisk()) {
                // To drop it loses nothing, so recent use matters more than a month's. A lost race is harmless.
                ledger.rank(rank / 2);
            }
        }
        Arrays.sort(order, 0, candidates);
        int wanted = Math.min(leastUsed(order, candidates), need == Need.HEAP ? WINDOW : 1 + table.size() / 64);
        boolean freed = false;
        for (int i = 0; i < wanted; i++) {
            freed |= dismiss(table, window.get(order[i] % WINDOW), need, now);
        }
        // Where next to nothing can leave, searching again for each new key would be all that the store does.
        table.respite = candidates < window.size() / 8 ? window.size() / 8 : 0;
        return freed;
    }

    /** The lowest quarter; or the lowest half if that is no more used, as in a flood, which halves the search. */
    private static int leastUsed(int[] order, int candidates) {
        int quarter = (candidates + 3) / 4;
        int half = candidates / 2;
        return half > quarter && order[half - 1] / WINDOW == order[quarter - 1] / WINDOW ? half : quarter;
    }

    /** Frees what has expired or is no longer in the policy. */
    void sweep(Table table, long now) {
        Need need = table.home.dropped ? Need.DROPPED_LIMIT : Need.EXPIRY;
        int size = table.size();
        for (int seen = 0; seen < size; seen += WINDOW) {
            int freed = 0;
            for (Map.Entry<Object, Ledger> entry : table.next(WINDOW)) {
                if (fate(table, entry.getValue(), need, now) != Fate.STAYS && dismiss(table, entry, need, now)) {
                    freed++;
                }
            }
            if (seen >= size / SWEEPS_PER_ROUND && freed < WINDOW / 8) {
                break;
            }
        }
        if (isCrowded(table)) {
            makeRoomAfresh(table, now);
        }
        table.refit();
    }

    /** A respite runs out by new keys, of which there may be none when the disk that held things up is back. */
    private void makeRoomAfresh(Table table, long now) {
        evicting.lock();
        try {
            table.respite = 0;
            makeRoom(table, null, now);
        } finally {
            evicting.unlock();
        }
    }

    private static boolean dismiss(Table table, Map.Entry<Object, Ledger> entry, Need need, long now) {
        Ledger ledger = entry.getValue();
        if (!ledger.lock()) {
            table.remove(entry.getKey(), ledger); // It may have retired while the table's map was being copied.
            return false;
        }
        try {
            Fate fate = fate(table, ledger, need, now);
            if (fate == Fate.STAYS) {
                return false;
            }
            Shelf shelf = table.shelf();
            if (fate == Fate.IS_SHELVED && shelf != null) {
                shelf.put(shelf.name(entry.getKey()), ledger);
            }
            table.retire(entry.getKey(), ledger, fate == Fate.IS_LOST && need != Need.DROPPED_LIMIT);
            return true;
        } finally {
            if (!ledger.isRetired()) {
                ledger.unlock();
            }
        }
    }

    /** Certain only while the ledger is locked. */
    private static Fate fate(Table table, Ledger ledger, Need need, long now) {
        if (ledger.isRetired()) {
            return Fate.LEAVES;
        }
        Kind kind = table.meter().kind();
        long heldUntil = ledger.heldUntil();
        boolean holdsSlots = kind == Kind.CONCURRENT && heldUntil == Entry.NEVER;
        if (holdsSlots || (need == Need.EXPIRY && heldUntil > now - GRACE)) {
            return Fate.STAYS;
        }
        Shelf shelf = table.shelf();
        Fate shelvedIfPossible = shelf == null || shelf.isBacklogged() ? Fate.STAYS : Fate.IS_SHELVED;
        if (ledger.isUnsaved()) {
            return shelvedIfPossible;
        }
        if (ledger.isOnDisk() || heldUntil <= now) {
            return Fate.LEAVES;
        }
        if (need == Need.DROPPED_LIMIT || table.isStandIn() || (kind != Kind.CAPACITY && ledger.bannedUntil() <= now)) {
            return Fate.IS_LOST;
        }
        // A short ban is worth a file only when the heap is at stake.
        return need == Need.HEAP ? shelvedIfPossible : Fate.STAYS;
    }
}
