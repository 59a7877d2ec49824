package dev.cupo.ledger;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * The lock of one ledger in memory. It is held for nanoseconds and never over I/O, so it spins: that takes one atomic
 * instruction where a monitor takes two, and no object of its own.
 *
 * <p>Ledgers that are used together can be joined in a ring, in which the lock of the first, the leader, guards all its
 * followers too. A ring changes only under that lock.
 */
abstract class Latch {
    private static final byte OPEN = 0;
    private static final byte HELD = 1;
    private static final byte FOLLOWING = 2;
    private static final byte RETIRED = 3;
    private static final int SPINS = 4;
    private static final VarHandle STATE = ConstantBootstraps.fieldVarHandle(
            MethodHandles.lookup(), "state", VarHandle.class, Latch.class, byte.class);

    /** A byte, like the notes of {@link Resident}, so that a ledger fits in 80. */
    private volatile byte state;

    private Latch nextInRing = this;

    Latch() {}

    /** Waits for the lock, a follower's being its leader's. It is not reentrant. False if the ledger has left its table. */
    public final boolean lock() {
        while (!lockUnlessFollowing()) {
            if (state == RETIRED) {
                return false;
            }
            if (lockLeader()) {
                break;
            }
        }
        return true;
    }

    /** As {@link #lock}, but false for a follower too, since its leader's lock may be one that the caller holds. */
    public final boolean lockUnlessFollowing() {
        for (int attempt = 0; !STATE.compareAndSet(this, OPEN, HELD); attempt++) {
            if (state == FOLLOWING || state == RETIRED) {
                return false;
            }
            if (attempt < SPINS) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(1);
            }
        }
        return true;
    }

    /** False if the ring changed meanwhile. */
    private boolean lockLeader() {
        Latch leader = leader();
        if (!leader.lockUnlessFollowing()) {
            return false;
        }
        Latch member = leader;
        while (member != this && member.nextInRing != leader) {
            member = member.nextInRing;
        }
        if (member != this) {
            leader.unlock();
        }
        return member == this;
    }

    private Latch leader() {
        Latch member = this;
        while (member.isFollowing()) {
            member = member.nextInRing;
        }
        return member;
    }

    public final void unlock() {
        STATE.setRelease(leader(), OPEN);
    }

    public final boolean isFollowing() {
        return state == FOLLOWING;
    }

    /** Whether the next in the ring of this locked ledger follows it. */
    public final boolean hasFollower() {
        return nextInRing != this && nextInRing.isFollowing();
    }

    /** Itself, if it is alone, and the leader after the last follower. It is locked if this is. */
    public final Ledger nextInRing() {
        return (Ledger) nextInRing;
    }

    /** Appends a leader and its ring to this ring, of which this is the last. Both are locked, and then have one lock. */
    public final void lead(Ledger ledger) {
        Latch other = ledger;
        Latch last = other;
        while (last.nextInRing != other) {
            last = last.nextInRing;
        }
        last.nextInRing = nextInRing;
        nextInRing = other;
        other.state = FOLLOWING;
    }

    /** Breaks up the ring of this locked ledger, which alone stays locked. */
    public final void separate() {
        Latch member = leaveRing();
        while (member != this) {
            Latch next = member.leaveRing();
            member.unlock();
            member = next;
        }
    }

    private Latch leaveRing() {
        Latch next = nextInRing;
        state = HELD; // First, or one who looks for the leader would go round a ring of one follower.
        nextInRing = this;
        return next;
    }

    /** Unlocks for good, which sends those who wait back to the table. */
    public final void retire() {
        separate();
        state = RETIRED;
    }

    public final boolean isRetired() {
        return state == RETIRED;
    }
}
