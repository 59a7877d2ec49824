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
        /** Admitted with no need to judge, as most steps are: each entry is {@linkplain Ledger#inspect routine}. */
        ROUTINE,
        ADMITTED,
        REFUSED,
        /** Nothing was changed, and nothing is locked any more, so the caller is free to go to the disk. */
        LEDGER_ABSENT;

        /** The best that is left once an entry has turned out not to be routine. */
        Outcome judged() {
            return this == ROUTINE ? ADMITTED : this;
        }
    }

    private Attempt() {}

    /** The entries that are {@code unavailable} are those whose ledgers cannot be had. */
    static Outcome of(Entry first, boolean admissible, List<Entry> unavailable, long now) {
        return from(first, first, admissible ? Outcome.ROUTINE : Outcome.REFUSED, unavailable, now);
    }

    /** Recursive, so that the stack holds the locked ledgers and the step allocates nothing. */
    private static Outcome from(Entry first, Entry entry, Outcome atBest, List<Entry> unavailable, long now) {
        Table table = Table.of(entry.terms());
        Ledger ledger = table.lock(entry.key());
        if (ledger == null) {
            return unavailable.contains(entry)
                    ? unchecked(first, entry, atBest.judged(), unavailable, now)
                    : Outcome.LEDGER_ABSENT;
        }
        try {
            Outcome outcome =
                    after(first, entry, ledger.inspect(entry, now) ? atBest : atBest.judged(), unavailable, now);
            if (outcome != Outcome.LEDGER_ABSENT) {
                boolean changed = outcome == Outcome.ROUTINE ? ledger.grant(entry, now) : ledger.post(entry, now);
                table.touched(entry.key(), ledger, Rank.after(entry), changed, now);
            }
            return outcome;
        } finally {
            ledger.unlock();
        }
    }

    private static Outcome after(Entry first, Entry entry, Outcome atBest, List<Entry> unavailable, long now) {
        Entry next = entry.next();
        if (next != null) {
            return from(first, next, atBest, unavailable, now);
        }
        return atBest == Outcome.ROUTINE || first.judge(atBest == Outcome.ADMITTED) ? atBest : Outcome.REFUSED;
    }

    /** With no ledger to ask, the limit's {@code on-failure} decides, and nothing is taken. */
    private static Outcome unchecked(Entry first, Entry entry, Outcome atBest, List<Entry> unavailable, long now) {
        Terms terms = entry.terms();
        long room = terms.onFailure() == OnFailure.REFUSE ? 0 : terms.depth();
        entry.report(room, 0, Entry.NO_RECEIPT);
        Outcome outcome = after(first, entry, atBest, unavailable, now);
        if (outcome != Outcome.LEDGER_ABSENT) {
            entry.markUnchecked();
            entry.report(room, RETRY_MILLIS, Entry.NO_RECEIPT);
        }
        return outcome;
    }
}
