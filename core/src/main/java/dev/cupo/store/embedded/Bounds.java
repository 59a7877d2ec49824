package dev.cupo.store.embedded;

/**
 * How many bytes the store may take.
 *
 * @param ledgers the heap of all tables together
 * @param backlog the heap in which an archive gathers items for its next run
 */
record Bounds(long ledgers, long backlog, long recordsInHeap, long recordsOnDisk) {
    private static final long MEGABYTE = 1024 * 1024;

    /** A user who sets a number of keys has sized the heap for it, and is only kept from running out. */
    static Bounds ofThisHeap(boolean hasMaxKeys) {
        long heap = Runtime.getRuntime().maxMemory();
        return new Bounds(heap / (hasMaxKeys ? 2 : 5), Math.min(heap / 32, 32 * MEGABYTE), heap / 16, 1024 * MEGABYTE);
    }
}
