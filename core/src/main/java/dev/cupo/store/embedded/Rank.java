package dev.cupo.store.embedded;

import dev.cupo.ledger.Entry;

/** How much a key is used, in a byte: by its units, then above all those the spent, and at the top the refused. */
final class Rank {
    private static final int REFUSED = 255;
    private static final int SPENT = 254;

    private Rank() {}

    static int after(Entry posted) {
        long remaining = posted.remaining();
        if (!posted.fits()) {
            return REFUSED;
        }
        return remaining == 0 ? SPENT : ofUsage(posted.terms().depth() - remaining);
    }

    /** A logarithm with four steps to each doubling, which is what a float's exponent and first two bits are. */
    static int ofUsage(long units) {
        return (Float.floatToRawIntBits(1f + units) - Float.floatToRawIntBits(1f)) >>> 21;
    }
}
