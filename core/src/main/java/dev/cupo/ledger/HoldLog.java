package dev.cupo.ledger;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Holds in the order of their return; those that return together are one. The newest is in fields and the older ones
 * are in a ring, so only a sliding window ever needs an array, and a busy key seldom touches it.
 */
final class HoldLog extends Ledger {
    /** Beyond this many holds, return times are rounded up to a thousandth of the period, which bounds the ring. */
    private static final int EXACT_HOLDS = 1024;

    private static final long[] NO_RING = {};

    private long used;
    private long oldestAt;
    private long newestAt;
    private long newestUnits;

    /** Pairs of return time and units. Its length is a power of two. */
    private long[] ring = NO_RING;

    /** The ring's length, which each step asks for, and which would cost it a cache miss in the ring itself. */
    private char words;

    private short head;

    /** How many holds the ring has, which is also the index of the newest hold. */
    private short older;

    @Override
    void dropReturned(long now) {
        if (newestAt <= now) {
            clear();
            return;
        }
        while (older > 0 && oldestAt <= now) {
            used -= units(0);
            head = (short) slot(1);
            older--;
            oldestAt = returnsAt(0);
        }
    }

    @Override
    long used(Terms terms, long now) {
        return used;
    }

    @Override
    long returnTime(Terms terms, long now) {
        Meter meter = terms.meter();
        Kind kind = meter.kind();
        if (kind == Kind.SLIDING) {
            long exact = now + meter.period();
            return older + 1 < EXACT_HOLDS || exact <= newestAt
                    ? exact
                    : exact + Math.floorMod(-exact, meter.period() / 1000);
        }
        if (used > 0) {
            return newestAt;
        }
        return kind == Kind.FIXED
                ? meter.boundaryAfter(now)
                : kind == Kind.ANCHORED ? now + meter.period() : Entry.NEVER;
    }

    @Override
    long take(Terms terms, long units, long now) {
        hold(returnTime(terms, now), units);
        return newestAt;
    }

    private void hold(long returnsAt, long units) {
        if (used == 0) {
            oldestAt = newestAt = returnsAt;
        } else if (returnsAt > newestAt) {
            moveNewestToRing();
            newestAt = returnsAt;
        }
        newestUnits += units;
        used += units;
    }

    private void moveNewestToRing() {
        if (2 * older == words) {
            long[] larger = new long[Math.max(4, 2 * ring.length)];
            System.arraycopy(ring, head, larger, 0, ring.length - head);
            System.arraycopy(ring, 0, larger, ring.length - head, head);
            ring = larger;
            words = (char) larger.length;
            head = 0;
        }
        ring[slot(older)] = newestAt;
        ring[slot(older) + 1] = newestUnits;
        older++;
        newestUnits = 0;
    }

    @Override
    void giveBack(Terms terms, long returnsAt, long now) {
        int index = older;
        while (index > 0 && returnsAt(index) > returnsAt) {
            index--;
        }
        if (used == 0 || returnsAt(index) != returnsAt) {
            return;
        }
        long freed = Math.min(terms.cost(), units(index));
        used -= freed;
        set(index, returnsAt, units(index) - freed);
        if (used > 0 && units(index) == 0) {
            remove(index);
        }
    }

    private void remove(int index) {
        for (int i = index; i < older; i++) {
            set(i, returnsAt(i + 1), units(i + 1));
        }
        set(older, returnsAt(older - 1), units(older - 1));
        older--;
        oldestAt = returnsAt(0);
    }

    @Override
    long whenUsageIs(long units, Terms terms, long now) {
        long excess = used - units;
        if (excess <= 1) {
            return excess == 1 ? oldestAt : now;
        }
        // Refused attempts can leave usage far above the quota, so search from the nearer end.
        int index;
        if (excess <= units) {
            for (index = 0; excess > units(index); index++) {
                excess -= units(index);
            }
        } else {
            long kept = units;
            for (index = older; kept >= units(index); index--) {
                kept -= units(index);
            }
        }
        return returnsAt(index);
    }

    @Override
    long emptyAt() {
        return used == 0 && hasEndlessReceipts() ? 0 : newestAt;
    }

    @Override
    boolean hasEndlessReceipts() {
        return newestAt == Entry.NEVER;
    }

    @Override
    void clear() {
        used = newestUnits = 0;
        head = older = 0;
        if (words > 0) {
            ring = NO_RING;
            words = 0;
        }
    }

    @Override
    int outsideWords() {
        return words;
    }

    @Override
    void writeHolds(DataOutput out) throws IOException {
        out.writeShort(older + 1);
        for (int i = 0; i <= older; i++) {
            out.writeLong(returnsAt(i));
            out.writeLong(units(i));
        }
    }

    @Override
    void readHolds(DataInput in) throws IOException {
        for (long count = within(in.readShort(), 1, 4L * EXACT_HOLDS); count > 0; count--) {
            hold(within(in.readLong(), newestAt, Entry.NEVER), within(in.readLong(), 0, Terms.MAX_USAGE - used));
        }
    }

    private long returnsAt(int index) {
        return index == older ? newestAt : ring[slot(index)];
    }

    private long units(int index) {
        return index == older ? newestUnits : ring[slot(index) + 1];
    }

    private void set(int index, long returnsAt, long units) {
        if (index == older) {
            newestAt = returnsAt;
            newestUnits = units;
        } else {
            ring[slot(index)] = returnsAt;
            ring[slot(index) + 1] = units;
        }
    }

    private int slot(int index) {
        return (head + 2 * index) & (words - 1);
    }
}
