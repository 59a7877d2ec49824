package dev.cupo.ledger;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * The lock of one ledger in memory. It is held for nanoseconds and never over I/O, so it spins: that takes one atomic
 * instruction where a monitor takes two, and no object of its own.
 */
abstract class Latch {
    private static final byte OPEN = 0;
    private static final byte HELD = 1;
    private static final byte RETIRED = 2;
    private static final int SPINS = 4;
    private static final VarHandle STATE = ConstantBootstraps.fieldVarHandle(
            MethodHandles.lookup(), "state", VarHandle.class, Latch.class, byte.class);

    /** A byte, like the notes of {@link Resident}, so that a ledger fits in 80. */
    private volatile byte state;

    Latch() {}

    /** Waits for the lock, which is not reentrant. Returns false if the ledger has left its table. */
    public final boolean lock() {
        for (int attempt = 0; !STATE.compareAndSet(this, OPEN, HELD); attempt++) {
            if (state == RETIRED) {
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

    public final void unlock() {
        STATE.setRelease(this, OPEN);
    }

    /** Unlocks for good, which sends those who wait back to the table. */
    public final void retire() {
        state = RETIRED;
    }

    public final boolean isRetired() {
        return state == RETIRED;
    }
}
