package dev.cupo.store.embedded;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.OnFailure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One try at a step, on the ledgers in memory. Every step locks them in the order of their limits, so none can deadlock. */
final class Attempt {
    private static final long RETRY_MILLIS = 1000;

    enum Outcome {
        /** Admitted with no need to judge, as most steps are: each entry is {@linkplain Entry#isRoutine routine}. */
        ROUTINE,
        ADMITTED,
        REFUSED,
        /** A ledger is not in memory, or its {@link Kinship} is in the way. Nothing was changed, and nothing is locked. */
        UNREADY;

        /** The best that is left after one more entry. */
        Outcome after(boolean isRoutine) {
            return !isRoutine && this == ROUTINE ? ADMITTED : this;
        }
    }

    private Attempt() {}

    /** The entries that are {@code unavailable} are those whose ledgers cannot be had. */
    static Outcome of(Entry first, boolean admissible, List<Entry> unavailable, long now) {
        return from(first, first, admissible ? Outcome.ROUTINE : Outcome.REFUSED, unavailable, now);
    }

    /** A call for each lock, so that the stack holds the locked ledgers and the step allocates nothing. */
    private static Outcome from(Entry first, Entry entry, Outcome atBest, List<Entry> unavailable, long now) {
        Table table = Table.of(entry.terms());
        Ledger locked = table.get(entry.key());
        if (locked == null || !(entry == first ? locked.lock() : locked.lockUnlessFollowing())) {
            return unavailable.contains(entry)
                    ? unchecked(first, entry, atBest.after(false), unavailable, now)
                    : Outcome.UNREADY;
        }
        try {
            Outcome soFar = atBest.after(locked.inspect(entry, now));
            Entry rest = entry.next();
            Ledger ledger = locked;
            while (rest != null && Kinship.follows(rest, table, entry.key()) && ledger.hasFollower()) {
                table = Table.of(rest.terms());
                ledger = ledger.nextInRing();
                soFar = soFar.after(ledger.inspect(rest, now));
                rest = rest.next();
            }
            Outcome outcome = finish(first, rest, soFar, unavailable, now);
            if (outcome == Outcome.ROUTINE) {
                grant(entry, locked, ledger, now);
            } else if (outcome != Outcome.UNREADY) {
                post(entry, locked, ledger, now);
            }
            return outcome;
        } finally {
            locked.unlock();
        }
    }

    private static Outcome finish(
            Entry first, @Nullable Entry rest, Outcome atBest, List<Entry> unavailable, long now) {
        if (rest != null) {
            return from(first, rest, atBest, unavailable, now);
        }
        return atBest == Outcome.ROUTINE || first.judge(atBest == Outcome.ADMITTED) ? atBest : Outcome.REFUSED;
    }

    private static void grant(Entry first, Ledger locked, Ledger last, long now) {
        Ledger ledger = locked;
        for (Entry entry = first; entry != null; entry = entry.next(), ledger = ledger.nextInRing()) {
            ledger.grant(entry, now);
            if (ledger.isQuiet()) {
                ledger.rank(Rank.BY_USAGE);
            } else {
                Table.of(entry.terms()).touched(entry.key(), ledger, Rank.BY_USAGE, true, now);
            }
            if (ledger == last) {
                return;
            }
        }
    }

    private static void post(Entry first, Ledger locked, Ledger last, long now) {
        Ledger ledger = locked;
        for (Entry entry = first; entry != null; entry = entry.next(), ledger = ledger.nextInRing()) {
            boolean changed = ledger.post(entry, now);
            Table.of(entry.terms()).touched(entry.key(), ledger, Rank.after(entry), changed, now);
            if (ledger == last) {
                return;
            }
        }
    }

    /** With no ledger to ask, nothing is taken, and the request passes only if {@code on-failure} allows all. */
    private static Outcome unchecked(Entry first, Entry entry, Outcome atBest, List<Entry> unavailable, long now) {
        Terms terms = entry.terms();
        long room = terms.onFailure() == OnFailure.ALLOW ? terms.depth() : 0;
        entry.report(room, 0, Entry.NO_RECEIPT);
        Outcome outcome = finish(first, entry.next(), atBest, unavailable, now);
        if (outcome != Outcome.UNREADY) {
            entry.markUnchecked();
            entry.report(room, RETRY_MILLIS, Entry.NO_RECEIPT);
        }
        return outcome;
    }
}
