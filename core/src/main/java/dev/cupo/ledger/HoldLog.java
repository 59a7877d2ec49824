package dev.cupo.ledger;

import dev.cupo.ledger.Tape.Hold;
import dev.cupo.limit.Kind;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Holds in the order of their return; those that return together are one. The newest is in fields and the older ones
 * are on a {@link Tape}, so only a sliding window ever needs a second object.
 */
final class HoldLog extends Ledger {
    /** Beyond this many holds, return times are rounded up to a thousandth of the period, which bounds the tape. */
    private static final int EXACT_HOLDS = 1024;

    private long used;
    private long oldestAt;
    private long newestAt;
    private long newestUnits;

    /** The code of the last few holds that are still to go on the tape, which among many keys is a cache miss. */
    private long untaped;

    private @Nullable Tape tape;

    /** How many holds there are besides the newest. */
    private short older;

    @Override
    void dropReturned(long now) {
        if (oldestAt <= now) {
            dropOldest(now);
        }
    }

    private void dropOldest(long now) {
        if (newestAt <= now) {
            clear();
            return;
        }
        while (oldestAt <= now) {
            Hold oldest = tape().removeFirst();
            used -= oldest.units();
            oldestAt += oldest.gap();
            older--;
        }
    }

    @Override
    public long lastUsage(Meter meter) {
        return used;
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
            return exact <= newestAt || older + 1 < EXACT_HOLDS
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
        // Units join the newest hold, unless there is none or the window has slid past it.
        if (used == 0 || now + terms.meter().slide() > newestAt) {
            beginHold(returnTime(terms, now));
        }
        add(units);
        return newestAt;
    }

    private void hold(long returnsAt, long units) {
        beginHold(returnsAt);
        add(units);
    }

    private void add(long units) {
        newestUnits += units;
        used += units;
    }

    /** Makes the newest hold one that returns no sooner than this. */
    private void beginHold(long returnsAt) {
        if (used == 0) {
            clear();
            oldestAt = newestAt = returnsAt;
        } else if (returnsAt > newestAt) {
            closeNewest(returnsAt - newestAt);
            newestAt = returnsAt;
        }
    }

    private void closeNewest(long untilNext) {
        long units = Tape.encodeUnits(newestUnits);
        long gap = Tape.encodeGap(untilNext);
        int beforeGap = Tape.bits(untaped) + Tape.bits(units);
        if (beforeGap + Tape.bits(gap) <= Long.SIZE) {
            untaped |= (units << Tape.bits(untaped)) | (gap << beforeGap);
        } else {
            spill(units, gap);
        }
        older++;
        newestUnits = 0;
    }

    /** Forgets the newest hold, which is not the only one. */
    private void dropNewest() {
        Hold previous = tape().removeLast();
        used -= newestUnits;
        older--;
        newestAt -= previous.gap();
        newestUnits = previous.units();
    }

    /** All the holds but the newest. */
    private Tape tape() {
        return untaped == 0 && tape != null ? tape : spill(0, 0);
    }

    /** Puts on the tape what is untaped, and then these codes. */
    private Tape spill(long units, long gap) {
        Tape all = tape;
        if (all == null) {
            all = tape = new Tape();
        }
        all.add(untaped, units, gap);
        untaped = 0;
        markUnweighed();
        return all;
    }

    @Override
    void giveBack(Terms terms, long returnsAt, long now) {
        if (returnsAt == newestAt) {
            takeFromNewest(terms.cost());
        } else if (returnsAt >= oldestAt && returnsAt < newestAt) {
            takeFromOlder(terms.cost(), returnsAt);
        }
    }

    private void takeFromNewest(long units) {
        long freed = Math.min(units, newestUnits);
        used -= freed;
        newestUnits -= freed;
        if (newestUnits == 0 && older > 0) {
            dropNewest();
        }
    }

    /** Sets the later holds aside, so that this one is the newest for a while. */
    private void takeFromOlder(long units, long returnsAt) {
        Tape later = new Tape();
        while (newestAt > returnsAt) {
            later.add(0, Tape.encodeUnits(newestUnits), Tape.encodeGap(newestAt - returnsAt));
            dropNewest();
        }
        if (newestAt == returnsAt) {
            takeFromNewest(units);
        }
        while (!later.isEmpty()) {
            Hold next = later.removeLast();
            hold(returnsAt + next.gap(), next.units());
        }
    }

    @Override
    long nextReturn(long usage, Terms terms, long now) {
        return oldestAt;
    }

    @Override
    long whenUsageIs(long units, Terms terms, long now) {
        long excess = used - units;
        if (excess <= 0) {
            return now;
        }
        if (excess == 1 || older == 0) {
            return oldestAt;
        }
        // Refused attempts can leave usage far above the quota, so search from the nearer end.
        return excess <= units ? whenReturned(excess) : whenOnlyLeft(units);
    }

    private long whenReturned(long units) {
        long returnsAt = oldestAt;
        for (Tape rest = tape().view(); !rest.isEmpty(); ) {
            Hold hold = rest.removeFirst();
            units -= hold.units();
            if (units <= 0) {
                break;
            }
            returnsAt += hold.gap();
        }
        return returnsAt;
    }

    private long whenOnlyLeft(long units) {
        long returnsAt = newestAt;
        Tape rest = tape().view();
        for (long left = newestUnits; left <= units; ) {
            Hold hold = rest.removeLast();
            left += hold.units();
            returnsAt -= hold.gap();
        }
        return returnsAt;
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
        used = newestUnits = untaped = older = 0;
        oldestAt = newestAt;
        if (tape != null) {
            tape = null;
            markUnweighed();
        }
    }

    @Override
    int outsideBytes() {
        return tape == null ? 0 : tape.weight();
    }

    @Override
    void writeHolds(DataOutput out) throws IOException {
        out.writeLong(oldestAt);
        (older == 0 ? new Tape() : tape()).write(out);
        out.writeLong(newestUnits);
    }

    @Override
    void readHolds(DataInput in) throws IOException {
        long returnsAt = within(in.readLong(), 0, Entry.NEVER);
        for (Tape stored = Tape.read(in); !stored.isEmpty(); ) {
            Hold hold = stored.removeFirst();
            restore(returnsAt, hold.units());
            returnsAt += within(hold.gap(), 1, Entry.NEVER - returnsAt);
        }
        restore(returnsAt, in.readLong());
    }

    private void restore(long returnsAt, long units) throws IOException {
        within(older, 0, 3L * EXACT_HOLDS);
        hold(returnsAt, within(units, 0, Terms.MAX_USAGE - used));
    }
}
