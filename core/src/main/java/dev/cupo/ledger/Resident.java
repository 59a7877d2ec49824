package dev.cupo.ledger;

/**
 * What a table in memory notes about a ledger. The notes fit in the ledger's padding, so they cost no heap. They are
 * written under the latch; a read without it is a hint.
 */
abstract class Resident extends Latch {
    private static final int UNSAVED = 1;
    private static final int ON_DISK = 2;
    private static final int UNWEIGHED = 4;
    private static final int QUIET = 8;

    private byte marks;
    private byte rank;

    /** The binary logarithm of the weight, if there is any. */
    private byte weightScale;

    Resident() {}

    /** Whether it has a change that is still to be handed to the disk. */
    public final boolean isUnsaved() {
        return (marks & UNSAVED) != 0;
    }

    /** Whether the disk has a copy, be it of an earlier state. */
    public final boolean isOnDisk() {
        return (marks & ON_DISK) != 0;
    }

    public final void markUnsaved() {
        marks |= UNSAVED;
    }

    public final void markSaved() {
        marks = (byte) ((marks & ~UNSAVED & ~QUIET) | ON_DISK);
    }

    /** Whether a routine step gives its table nothing to weigh or to save. A save or a change of weight ends that. */
    public final boolean isQuiet() {
        return (marks & QUIET) != 0;
    }

    public final void markQuiet() {
        marks |= QUIET;
    }

    /** From 0 to 255; the lowest are the first to be evicted. */
    public final int rank() {
        return Byte.toUnsignedInt(rank);
    }

    public final void rank(int rank) {
        this.rank = (byte) rank;
    }

    /** The bytes that it had outside its own object when it was last weighed. */
    public final int weight() {
        return weightScale == 0 ? 0 : 1 << weightScale;
    }

    /** Weighs it again if it may have changed, and returns by how many bytes it has grown. */
    public final int reweigh() {
        if ((marks & UNWEIGHED) == 0) {
            return 0;
        }
        marks &= ~UNWEIGHED;
        int before = weight();
        int bytes = outsideBytes();
        weightScale = (byte) (bytes == 0 ? 0 : Integer.numberOfTrailingZeros(bytes));
        return bytes - before;
    }

    final void markUnweighed() {
        marks = (byte) ((marks & ~QUIET) | UNWEIGHED);
    }

    /** A power of two, or 0. */
    int outsideBytes() {
        return 0;
    }
}
