package dev.cupo;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Keys;
import dev.cupo.ledger.Terms;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Counts of decisions, in a row for each limit and for each {@link Roster}. One thread at a time may count, and any may read. */
final class Tally {
    private static final int ALLOWED = 0;
    private static final int REFUSED = 1;
    private static final int SHADOW_REFUSED = 2;
    private static final int UNCHECKED = 3;
    private static final int NEAR_LIMIT = 4;
    private static final int BY_ADDRESS = 5;
    private static final int COLUMNS = 6;

    /** Unused cells at either end, so that no two threads' counts share a cache line. */
    private static final int MARGIN = 8;

    /** Opaque writes are as cheap as plain ones, and are never torn. */
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

    private volatile long[] counts = {};
    private volatile WeakReference<@Nullable Thread> holder = new WeakReference<>(null);
    private volatile long holderId = -1;

    boolean isHeldBy(long threadId) {
        return holderId == threadId;
    }

    /** Makes the current thread, which has this id, the one that counts here, unless that is one that is still alive. */
    boolean inherit(long threadId) {
        if (!isVacant()) {
            return false;
        }
        synchronized (this) {
            if (isVacant()) {
                holder = new WeakReference<>(Thread.currentThread());
                holderId = threadId;
            }
        }
        return isHeldBy(threadId);
    }

    private boolean isVacant() {
        Thread thread = holder.get();
        return thread == null || !thread.isAlive();
    }

    void count(Entry first, boolean admitted) {
        for (Entry entry = first; entry != null; entry = entry.nextLimit()) {
            int row = Rule.of(entry).row;
            Terms terms = entry.terms();
            if (!entry.passes()) {
                add(row, entry.refuses() ? REFUSED : SHADOW_REFUSED);
            } else if (admitted) {
                add(row, ALLOWED);
                if (terms.isNearLimit(entry.remaining())) {
                    add(row, NEAR_LIMIT);
                }
            }
            if (terms.unchecked()) {
                add(row, UNCHECKED);
            }
            if (Keys.isAddress(entry.key())) {
                add(row, BY_ADDRESS);
            }
        }
    }

    void countAllowed(int row) {
        add(row, ALLOWED);
    }

    private void add(int row, int column) {
        int cell = cell(row, column);
        long[] cells = counts;
        if (cell + MARGIN >= cells.length) {
            cells = Arrays.copyOf(cells, 2 * cell + MARGIN);
            counts = cells;
        }
        CELL.setOpaque(cells, cell, cells[cell] + 1);
    }

    /** These statistics, with a row's counts added. */
    Statistics addTo(Statistics sum, int row) {
        return new Statistics(
                sum.allowed() + read(row, ALLOWED),
                sum.refused() + read(row, REFUSED),
                sum.shadowRefused() + read(row, SHADOW_REFUSED),
                sum.unchecked() + read(row, UNCHECKED),
                sum.nearLimit() + read(row, NEAR_LIMIT),
                sum.byAddress() + read(row, BY_ADDRESS),
                sum.evicted());
    }

    private long read(int row, int column) {
        int cell = cell(row, column);
        long[] cells = counts;
        return cell < cells.length ? (long) CELL.getOpaque(cells, cell) : 0;
    }

    private static int cell(int row, int column) {
        return MARGIN + row * COLUMNS + column;
    }
}
