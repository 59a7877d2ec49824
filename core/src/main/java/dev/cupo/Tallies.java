package dev.cupo;

import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The counts behind each limit's {@link Statistics}, which outlive a reload.
 *
 * <p>An atomic increment costs a tenth of a decision, so each thread counts in a {@link Tally} of its own. It finds that
 * by its id, and inherits it from a thread that has ended. A thread-local would instead need a new tally for each
 * virtual thread, and would keep a redeployed application's classes.
 */
final class Tallies {
    /** More than the threads of a usual server's pool. */
    private static final int SEATS = 256;

    private record Seat(long threadId, WeakReference<Thread> thread, Tally tally) {
        boolean isVacated() {
            Thread holder = thread.get();
            return holder == null || !holder.isAlive();
        }
    }

    private final AtomicReferenceArray<@Nullable Seat> seats = new AtomicReferenceArray<>(SEATS);

    /** For threads whose seat is taken. Guarded by itself. */
    private final Tally common = new Tally();

    private final Map<String, Integer> rows = new HashMap<>();

    synchronized int rowOf(String limit) {
        return rows.computeIfAbsent(limit, absent -> rows.size());
    }

    @SuppressWarnings("deprecation") // Its successor, threadId, is newer than Java 17.
    void count(Entry first, boolean admitted) {
        long threadId = Thread.currentThread().getId();
        Seat seat = seats.get((int) threadId & (SEATS - 1));
        if (seat != null && seat.threadId == threadId) {
            seat.tally.count(first, admitted);
        } else {
            countUnseated(threadId, seat, first, admitted);
        }
    }

    private void countUnseated(long threadId, @Nullable Seat found, Entry first, boolean admitted) {
        if (found == null || found.isVacated()) {
            Tally tally = found == null ? new Tally() : found.tally;
            Seat own = new Seat(threadId, new WeakReference<>(Thread.currentThread()), tally);
            if (seats.compareAndSet((int) threadId & (SEATS - 1), found, own)) {
                tally.count(first, admitted);
                return;
            }
        }
        synchronized (common) {
            common.count(first, admitted);
        }
    }

    Statistics read(Rule rule) {
        long evicted = rule.books().mapToLong(Book::evictions).sum();
        Statistics sum = common.addTo(new Statistics(0, 0, 0, 0, 0, 0, evicted), rule.row);
        for (int i = 0; i < SEATS; i++) {
            Seat seat = seats.get(i);
            sum = seat == null ? sum : seat.tally.addTo(sum, rule.row);
        }
        return sum;
    }
}
