package dev.cupo.store;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import java.util.function.Consumer;

/**
 * Keeps ledgers. It knows nothing of tiers, statuses or HTTP, and is safe for any number of threads.
 *
 * <p>Each {@code now} is the caller's clock in epoch milliseconds. A store with a clock of its own decides by that,
 * which is why waits are reported as lengths of time. Any method but {@link #open} may throw {@link StoreException}.
 */
public interface Store extends AutoCloseable {

    /** The handle to put into this meter's terms. Meters with equal ids get the same ledgers. Does no I/O. */
    Book open(Meter meter);

    /**
     * Atomically does for a chain of entries what {@link dev.cupo.ledger.Ledger} describes, and leaves a report in
     * each. The entries share a partition, no two share a meter, and meters come in the same order in every step.
     *
     * @param admissible false if something outside this step has already refused the request
     * @return whether the request is admitted
     */
    boolean step(Entry first, boolean admissible, long now);

    /**
     * Entries can share a step if their partitions are equal. A reserve is never asked: it stays with the entry that it
     * excuses.
     */
    default Object partition(Entry entry) {
        return this;
    }

    /**
     * Changes the ledger of one entry, whatever follows it. The receipt is one that a step reported for that entry,
     * or {@link Entry#NO_RECEIPT} if the amendment needs none.
     */
    void amend(Amendment amendment, Entry entry, long receipt, long now);

    /** Visits each key of these terms' meter that has usage or a ban, in no order and not atomically. */
    void scan(Terms terms, long now, Consumer<KeyUsage> visitor);

    Records records();

    @Override
    void close();
}
