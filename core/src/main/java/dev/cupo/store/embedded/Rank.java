package dev.cupo.store.embedded;

import dev.cupo.ledger.Entry;

/** How much a key is used, in a byte: by its units, then above all those the spent, and at the top the refused. */
final class Rank {
    private static final int REFUSED = 255;
    private static final int SPENT = 254;

    /** Leaves a float its exponent and two bits more: a logarithm with four steps to each doubling. */
    private static final int DROPPED_BITS = 21;

    private static final int OF_ONE = Float.floatToRawIntBits(1) >>> DROPPED_BITS;

    private Rank() {}

    static int after(Entry posted) {
        long remaining = posted.remaining();
        if (!posted.fits()) {
            return REFUSED;
        }
        return remaining == 0 ? SPENT : ofUsage(posted.terms().depth() - remaining);
    }

    static int ofUsage(long units) {
        return (Float.floatToRawIntBits((float) (units + 1)) >>> DROPPED_BITS) - OF_ONE;
    }
}
