package dev.cupo;

import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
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

    private final Tally[] seats = Stream.generate(Tally::new).limit(SEATS).toArray(Tally[]::new);

    /** For threads whose seat is taken. Guarded by itself. */
    private final Tally common = new Tally();

    /** By the limits that a row counts for. */
    private final Map<Set<String>, Integer> rows = new HashMap<>();

    private final Map<String, List<Integer>> rowsByLimit = new HashMap<>();

    synchronized int rowOf(Collection<String> limits) {
        return rows.computeIfAbsent(Set.copyOf(limits), distinct -> {
            int row = rows.size();
            distinct.forEach(limit -> rowsByLimit
                    .computeIfAbsent(limit, absent -> new ArrayList<>())
                    .add(row));
            return row;
        });
    }

    void count(Entry first, boolean admitted) {
        Tally seat = seat();
        if (seat != null) {
            seat.count(first, admitted);
        } else {
            synchronized (common) {
                common.count(first, admitted);
            }
        }
    }

    /** Counts an allowed request for all of a row's limits at once. False if this thread has no seat to do so. */
    boolean countAllowed(int row) {
        Tally seat = seat();
        if (seat != null) {
            seat.countAllowed(row);
        }
        return seat != null;
    }

    @SuppressWarnings("deprecation") // Its successor, threadId, is newer than Java 17.
    private @Nullable Tally seat() {
        long threadId = Thread.currentThread().getId();
        Tally seat = seats[(int) threadId & (SEATS - 1)];
        return seat.isHeldBy(threadId) || seat.inherit(threadId) ? seat : null;
    }

    Statistics read(Rule rule) {
        long evicted = rule.books().mapToLong(Book::evictions).sum();
        Statistics sum = new Statistics(0, 0, 0, 0, 0, 0, evicted);
        for (int row : rowsOf(rule.limit.name())) {
            sum = common.addTo(sum, row);
            for (Tally seat : seats) {
                sum = seat.addTo(sum, row);
            }
        }
        return sum;
    }

    private synchronized List<Integer> rowsOf(String limit) {
        return List.copyOf(rowsByLimit.getOrDefault(limit, List.of()));
    }
}
