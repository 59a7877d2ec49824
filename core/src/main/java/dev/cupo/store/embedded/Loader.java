package dev.cupo.store.embedded;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.OnFailure;
import dev.cupo.store.StoreException;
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
            if (countsLocally(entry)) {
                divert(table, entry);
            }
            return countsLocally(entry);
        }
    }

    /** For an amendment. Returns the table that then has the ledger. */
    Table load(Amendment amendment, Entry entry, long now) {
        Table table = Table.of(entry.terms()).home;
        Table standIn = amendment == Amendment.REFUND ? overflow.holding(table, entry.key()) : null;
        if (standIn != null) {
            return standIn;
        }
        // An amendment takes no units, so its ledger can leave again at once.
        load(table, entry, countsLocally(entry) || amendment == Amendment.RESET, true, now);
        return table;
    }

    private static boolean countsLocally(Entry entry) {
        return entry.terms().onFailure() == OnFailure.LOCAL;
    }

    /** If it {@code mayStartAfresh}, it does without a stored ledger that is damaged, rather than fail. */
    private void load(Table table, Entry entry, boolean mayStartAfresh, boolean isBrief, long now) {
        Object key = entry.key();
        Terms terms = entry.terms();
        ifAbsent(table, key, () -> {
            Shelf shelf = table.shelf();
            Ledger stored = shelf == null ? null : shelf.read(key, terms, mayStartAfresh);
            if (!isBrief && !evictor.admits(table, stored != null)) {
                throw new StoreException("Memory is full of counters that may not be evicted", null);
            }
            Ledger ledger = stored != null ? stored : table.newLedger();
            boolean changed = overflow.moveInto(ledger, table, entry, now);
            table.add(key, ledger);
            if (changed && ledger.lock()) {
                table.touched(key, ledger, Rank.ofUsage(ledger.usage(terms, now)), true, now);
                ledger.unlock();
            }
        });
    }

    private void divert(Table table, Entry entry) {
        ifAbsent(table, entry.key(), () -> {
            Table standIn = overflow.standInFor(table);
            if (standIn.find(entry.key()) == null) {
                standIn.add(entry.key(), table.newLedger());
            }
            entry.moveTo(standIn);
        });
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
