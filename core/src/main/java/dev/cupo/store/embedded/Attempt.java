package dev.cupo.store.embedded;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.OnFailure;
import dev.cupo.ledger.Terms;
import java.util.List;

/** One try at a step, on the ledgers in memory. They are locked in the order of their meters, so none can deadlock. */
final class Attempt {
    private static final long RETRY_MILLIS = 1000;

    enum Outcome {
        ADMITTED,
        REFUSED,
        /** Nothing was changed, and nothing is locked any more, so the caller is free to go to the disk. */
        LEDGER_ABSENT
    }

    private Attempt() {}

    /**
     * Recursive, so that the stack holds the locked ledgers and the step allocates nothing.
     *
     * @param unavailable the entries whose ledgers cannot be had
     */
    static Outcome from(Entry first, Entry entry, boolean admissible, List<Entry> unavailable, long now) {
        Table table = Table.of(entry.terms());
        Ledger ledger = table.lock(entry.key());
        if (ledger == null) {
            return unavailable.contains(entry)
                    ? unchecked(first, entry, admissible, unavailable, now)
                    : Outcome.LEDGER_ABSENT;
        }
        try {
            ledger.inspect(entry, now);
            Outcome outcome = after(first, entry, admissible, unavailable, now);
            if (outcome != Outcome.LEDGER_ABSENT) {
                boolean changed = ledger.post(entry, now);
                table.touched(entry.key(), ledger, Rank.after(entry), changed, now);
            }
            return outcome;
        } finally {
            ledger.unlock();
        }
    }

    private static Outcome after(Entry first, Entry entry, boolean admissible, List<Entry> unavailable, long now) {
        Entry next = entry.next();
        if (next != null) {
            return from(first, next, admissible, unavailable, now);
        }
        return first.judge(admissible) ? Outcome.ADMITTED : Outcome.REFUSED;
    }

    /** With no ledger to ask, the limit's {@code on-failure} decides, and nothing is taken. */
    private static Outcome unchecked(Entry first, Entry entry, boolean admissible, List<Entry> unavailable, long now) {
        Terms terms = entry.terms();
        long room = terms.onFailure() == OnFailure.REFUSE ? 0 : terms.depth();
        entry.report(room, 0, Entry.NO_RECEIPT);
        Outcome outcome = after(first, entry, admissible, unavailable, now);
        if (outcome != Outcome.LEDGER_ABSENT) {
            entry.markUnchecked();
            entry.report(room, RETRY_MILLIS, Entry.NO_RECEIPT);
        }
        return outcome;
    }
}
