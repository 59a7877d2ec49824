package dev.cupo.store.embedded;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;

/** How much a key is used, in a byte: by its units, then above all those the spent, and at the top the refused. */
final class Rank {
    private static final int REFUSED = 255;
    private static final int SPENT = 254;

    /** What a step notes for any other key, which leaves the arithmetic to the evictor. */
    static final int BY_USAGE = 253;

    private Rank() {}

    static int after(Entry posted) {
        return !posted.fits() ? REFUSED : posted.remaining() == 0 ? SPENT : BY_USAGE;
    }

    /** The rank of an unlocked ledger, as a hint. */
    static int of(Ledger ledger, Meter meter) {
        int noted = ledger.rank();
        return noted == BY_USAGE ? ofUsage(ledger.lastUsage(meter)) : noted;
    }

    /** A logarithm with four steps to each doubling, which is what a float's exponent and first two bits are. */
    static int ofUsage(long units) {
        return (Float.floatToRawIntBits(1f + units) - Float.floatToRawIntBits(1f)) >>> 21;
    }
}
