package dev.cupo.jcache;

import dev.cupo.store.StoreException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Repeats a compare-and-set that another server won. Each loss is another's progress, so this ends soon. */
final class Contention {
    private static final int MOST_ATTEMPTS = 100;

    /** A server that has just written is ahead by a read, so a loser who always paused would never catch it. */
    private static final int ATTEMPTS_PER_PAUSE = 4;

    private static final long LONGEST_PAUSE_NANOS = 1_000_000;

    private Contention() {}

    /** Returns when an attempt returns true. One that returns false must have changed nothing. */
    static void retry(BooleanSupplier attempt) {
        for (int attempts = 1; !attempt.getAsBoolean(); attempts++) {
            if (attempts == MOST_ATTEMPTS) {
                throw StoreException.notRun("The cache turned down " + attempts + " writes in a row to one key", null);
            }
            if (attempts % ATTEMPTS_PER_PAUSE == 0) {
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_PAUSE_NANOS));
            }
        }
    }
}
