package dev.cupo.store.embedded;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.OnFailure;
import dev.cupo.store.StoreException;
import java.util.Objects;
import java.util.concurrent.locks.Lock;

/**
 * Brings ledgers into memory, from the disk or new. Its callers hold no ledger's lock.
 *
 * <p>A key has one true ledger. It is handed to the shelf before it retires, and is loaded only under its key's stripe
 * by a thread that has seen it absent or retired. So no load can bring back an older state.
 */
record Loader(Stripes stripes, Evictor evictor, Overflow overflow, Alarm alarm) {

    /** For a step, which the entry may have to take in the {@link Overflow}. Returns false if it has no ledger at all. */
    boolean load(Entry entry, long now) {
        Table table = Table.of(entry.terms()).home;
        entry.moveTo(table);
        try {
            load(table, entry, countsLocally(entry), false, now);
            return true;
        } catch (StoreException e) {
            alarm.raise(e);
            return countsLocally(entry) && divert(table, entry);
        }
    }

    /** For an amendment. Returns the table that then has the ledger. */
    Table load(Amendment amendment, Entry entry, long now) {
        Table table = Table.of(entry.terms()).home;
        // A refund is of what the overflow gave, if that has the key. Any other amendment concerns the disk's copy too.
        if (amendment != Amendment.REFUND || overflow.holding(table, entry.key()) == null) {
            load(table, entry, countsLocally(entry) || amendment == Amendment.RESET, true, now);
        }
        return Objects.requireNonNullElse(overflow.holding(table, entry.key()), table);
    }

    private static boolean countsLocally(Entry entry) {
        return entry.terms().onFailure() == OnFailure.LOCAL;
    }

    /**
     * Gives the table the ledger of the entry's key.
     *
     * @param mayStartAfresh whether to do without a stored ledger that is damaged, rather than fail
     * @param toAmend if so it needs no room, because an amendment takes no units and its ledger can leave again at once
     */
    private void load(Table table, Entry entry, boolean mayStartAfresh, boolean toAmend, long now) {
        Object key = entry.key();
        Terms terms = entry.terms();
        ifAbsent(table, key, () -> {
            Shelf shelf = table.shelf();
            Ledger stored = shelf == null ? null : shelf.read(key, terms, mayStartAfresh);
            if (toAmend && stored == null && overflow.holding(table, key) != null) {
                return; // Its units would come with it, and they might never leave.
            }
            if (!toAmend && !evictor.admits(table, stored != null)) {
                throw new StoreException("Memory is full of counters that may not be evicted", null);
            }
            Ledger ledger = stored != null ? stored : table.newLedger();
            boolean changed = overflow.moveInto(ledger, table, entry, now);
            ledger.lock(); // Or it could be evicted before its change is noted.
            try {
                table.add(key, ledger);
                if (changed) {
                    table.touched(key, ledger, Rank.BY_USAGE, true, now);
                }
            } finally {
                ledger.unlock();
            }
        });
    }

    /** Returns false if the overflow has no room for the key either. */
    private boolean divert(Table table, Entry entry) {
        Table standIn = overflow.standInFor(table);
        if (!overflow.admits(standIn, entry.key())) {
            return false;
        }
        ifAbsent(table, entry.key(), () -> {
            if (standIn.find(entry.key()) == null) {
                standIn.add(entry.key(), table.newLedger());
            }
            entry.moveTo(standIn);
        });
        return true;
    }

    private void ifAbsent(Table table, Object key, Runnable action) {
        if (table.find(key) != null) {
            return;
        }
        Lock stripe = stripes.of(key);
        stripe.lock();
        try {
            if (table.find(key) == null) {
                action.run();
            }
        } finally {
            stripe.unlock();
        }
    }
}
