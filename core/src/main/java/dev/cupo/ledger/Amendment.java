package dev.cupo.ledger;

/** A change to one ledger, outside a step. */
public enum Amendment {
    /** Gives the entry's cost back to the hold that the receipt names, if that still stands. */
    REFUND,
    /** Frees the entry's cost of a capacity, down to no usage. */
    RELEASE,
    /** Extends the lease that the receipt names, if that still stands. */
    RENEW,
    /** Forgets all usage and any ban, and voids all receipts. */
    RESET,
    /** Lifts any ban. */
    PARDON
}
