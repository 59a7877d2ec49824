package dev.cupo.ledger;

/**
 * What a table in memory notes about a ledger. The notes fit in the ledger's padding, so they cost no heap. They are
 * written under the latch; a read without it is a hint.
 */
public abstract class Resident extends Latch {
    private boolean unsaved;
    private boolean onDisk;
    private byte rank;
    private char weighedWords;

    Resident() {}

    /** Whether it has a change that is still to be handed to the disk. */
    public final boolean isUnsaved() {
        return unsaved;
    }

    /** Whether the disk has a copy, be it of an earlier state. */
    public final boolean isOnDisk() {
        return onDisk;
    }

    public final void markUnsaved() {
        unsaved = true;
    }

    public final void markSaved() {
        unsaved = false;
        onDisk = true;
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
        return weighedWords * Long.BYTES;
    }

    /** Weighs it again, and returns by how many bytes it has grown. */
    public final int reweigh() {
        int growth = outsideWords() - weighedWords;
        weighedWords = (char) (weighedWords + growth);
        return growth * Long.BYTES;
    }

    int outsideWords() {
        return 0;
    }
}
