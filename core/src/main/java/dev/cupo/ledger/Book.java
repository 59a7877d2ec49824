package dev.cupo.ledger;

/** A store's handle on the ledgers of one meter. It travels with each step, which saves the store a look-up. */
public interface Book {
    Meter meter();

    /** How many counters the store has forgotten before their time, for want of memory. */
    default long evictions() {
        return 0;
    }
}
