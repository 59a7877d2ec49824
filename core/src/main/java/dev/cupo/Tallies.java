package dev.cupo;

import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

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

    private final Tally[] seats = Stream.generate(Tally::new).limit(SEATS).toArray(Tally[]::new);

    /** For threads whose seat is taken. Guarded by itself. */
    private final Tally common = new Tally();

    private final Map<String, Integer> rows = new HashMap<>();

    synchronized int rowOf(String limit) {
        return rows.computeIfAbsent(limit, absent -> rows.size());
    }

    @SuppressWarnings("deprecation") // Its successor, threadId, is newer than Java 17.
    void count(Entry first, boolean admitted) {
        long threadId = Thread.currentThread().getId();
        Tally seat = seats[(int) threadId & (seats.length - 1)];
        if (seat.isHeldBy(threadId) || seat.inherit(threadId)) {
            seat.count(first, admitted);
        } else {
            synchronized (common) {
                common.count(first, admitted);
            }
        }
    }

    Statistics read(Rule rule) {
        long evicted = rule.books().mapToLong(Book::evictions).sum();
        Statistics sum = common.addTo(new Statistics(0, 0, 0, 0, 0, 0, evicted), rule.row);
        for (Tally seat : seats) {
            sum = seat.addTo(sum, rule.row);
        }
        return sum;
    }
}
