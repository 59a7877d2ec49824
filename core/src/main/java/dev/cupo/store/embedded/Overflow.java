package dev.cupo.store.embedded;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Where {@code on-failure = local} counts a key that its own table cannot take in, because memory is full of what may
 * not leave or the disk cannot be read. Each such table gets a stand-in, within a small budget of their own, from which
 * anything but a held slot may be evicted. What a key did there moves to its own table once that takes it.
 */
final class Overflow {
    private final Map<Table, Table> standIns = new ConcurrentHashMap<>();
    private final Budget budget;
    private final Evictor evictor;

    Overflow(long bytes, long maxKeys) {
        this.budget = new Budget(bytes);
        this.evictor = new Evictor(standIns.values(), budget, maxKeys);
    }

    Table standInFor(Table table) {
        return standIns.computeIfAbsent(table, home -> new Table(home, budget));
    }

    /** False for a new key once held slots have filled the budget. */
    boolean admits(Table standIn, Object key) {
        return standIn.find(key) != null || evictor.admits(standIn, false);
    }

    /** The table's stand-in, if it has the key. */
    @Nullable
    Table holding(Table table, Object key) {
        Table standIn = standIns.get(table);
        return standIn == null || standIn.find(key) == null ? null : standIn;
    }

    /** Adds what was counted here for the entry's key to a ledger that is about to enter the table, if anything was. */
    boolean moveInto(Ledger ledger, Table table, Entry entry, long now) {
        Table standIn = standIns.get(table);
        Ledger counted = standIn == null ? null : standIn.lock(entry.key());
        if (standIn == null || counted == null) {
            return false;
        }
        ledger.absorb(counted, entry.terms(), now);
        standIn.retire(entry.key(), counted, false);
        return true;
    }

    void makeRoom(Table standIn, Object spared, long now) {
        if (evictor.isCrowded(standIn)) {
            evictor.makeRoom(standIn, spared, now);
        }
    }

    void sweep(long now) {
        standIns.values().forEach(standIn -> evictor.sweep(standIn, now));
    }
}
