package dev.cupo.store.embedded;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import java.util.Objects;

/**
 * Joins the ledgers of limits that steps take in a row under one key, such as a caller's minute and month, so that a step
 * finds and locks them as one. It changes the speed of a step, and never its result.
 *
 * <p>A table has one follower at most, and for good, so a ledger's follower needs no note of its table. A step that
 * already holds a lock reaches a follower only from the ledger before it, since the leader's lock would be out of order.
 * Where a step cannot, the tables are estranged and the ring is broken up.
 */
final class Kinship {
    private Kinship() {}

    /** Whether the entry's ledger is the one that follows this key's in this table, if any does. */
    static boolean follows(Entry entry, Table table, Object key) {
        return table.follower == entry.terms().book() && Objects.equals(key, entry.key());
    }

    /** Makes the rings of these entries' ledgers fit their step. The caller holds no ledger's lock. */
    static void arrange(Entry first) {
        for (Entry entry = first, next; (next = entry.next()) != null; entry = next) {
            if (!entry.key().equals(next.key()) || !pair(Table.of(entry.terms()), Table.of(next.terms()))) {
                separate(next);
            }
        }
        for (Entry entry = first, next; (next = entry.next()) != null; entry = next) {
            if (follows(next, Table.of(entry.terms()), entry.key()) && !Table.of(next.terms()).estranged) {
                join(entry, next);
            }
        }
    }

    /** Makes the next table this one's follower if both are free, and returns whether it is that. */
    private static boolean pair(Table table, Table next) {
        if (table.follower == null && !table.isStandIn() && !next.isStandIn()) {
            synchronized (Kinship.class) {
                if (table.follower == null && !next.hasLeader) {
                    table.follower = next;
                    next.hasLeader = true;
                }
            }
        }
        return table.follower == next;
    }

    private static void separate(Entry entry) {
        Table table = Table.of(entry.terms());
        Ledger ledger = table.find(entry.key());
        if (ledger != null && ledger.isFollowing() && ledger.lock()) {
            table.estranged = true;
            ledger.separate();
            ledger.unlock();
        }
    }

    private static void join(Entry entry, Entry next) {
        Ledger follower = Table.of(next.terms()).find(next.key());
        Ledger ledger = follower == null || follower.isFollowing()
                ? null
                : Table.of(entry.terms()).lock(entry.key());
        if (follower != null && ledger != null) {
            if (follower.lockUnlessFollowing()) {
                ledger.lead(follower);
            }
            ledger.unlock();
        }
    }
}
