package dev.cupo.jcache;

import dev.cupo.ledger.Entry;
import dev.cupo.store.spi.LedgerId;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps this server's own changes to a ledger from racing one another, and knows where it races other servers. */
final class Stripes {
    /** So many that the ledgers of a few dozen requests seldom meet in one. */
    private static final int COUNT = 1 << 14;

    /** For how many milliseconds a lost race marks its ledger as contested. */
    private static final long CONTESTED_FOR = 1000;

    /** Fair, so that whoever is ahead in the queue has the earlier deadline. */
    private final Lock[] locks =
            Stream.generate(() -> new ReentrantLock(true)).limit(COUNT).toArray(Lock[]::new);

    private final AtomicLongArray contestedUntil = new AtomicLongArray(COUNT);

    /** Waits for the entry's ledger, and holds it during the work. */
    void hold(Entry entry, Runnable work) {
        Lock lock = locks[stripe(entry)];
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }

    /** Makes the attempt only if no ledger of the chain is held or contested, and returns whether it was won. */
    boolean attemptIfQuiet(@Nullable Entry entry, long now, BooleanSupplier attempt) {
        if (entry == null) {
            return attempt.getAsBoolean();
        }
        int stripe = stripe(entry);
        Lock lock = locks[stripe];
        if (contestedUntil.get(stripe) > now || !lock.tryLock()) {
            return false;
        }
        try {
            return attemptIfQuiet(entry.next(), now, attempt);
        } finally {
            lock.unlock();
        }
    }

    void markContested(Entry entry, long now) {
        contestedUntil.set(stripe(entry), now + CONTESTED_FOR);
    }

    private static int stripe(Entry entry) {
        return Math.floorMod(LedgerId.of(entry).hashCode(), COUNT);
    }
}
