package dev.cupo.redis;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Terms;

/**
 * One entry for the ledger script. It is a copy, because a caller who has timed out goes on to change the entry.
 *
 * @param token the receipt of an amendment, or the id for a new lease
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
record Posting(Action action, byte[] key, Terms terms, long token) {

    /** In the script's order. */
    enum Action {
        /** Belongs to the step that a later entry ends. */
        JOIN,
        STEP,
        /** Ends a step that something outside it has already refused. */
        REFUSED_STEP,
        /** Reports the usage, and what is left of a ban. */
        READ,
        REFUND,
        RELEASE,
        RENEW,
        RESET,
        PARDON;

        static Action of(Amendment amendment) {
            return switch (amendment) {
                case REFUND -> REFUND;
                case RELEASE -> RELEASE;
                case RENEW -> RENEW;
                case RESET -> RESET;
                case PARDON -> PARDON;
            };
        }
    }
}
