package dev.cupo.store.shared;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a store reported for a step that took nothing, and so would report again until a unit returns.
 *
 * @param isOwn whether an entry of the step refused, and not only something outside it
 * @param version of the step's ledgers, read before the store was asked
 * @param lifetime for how many milliseconds the reports hold
 * @param streak how many times in a row the store has refused this step, up to {@link #FLOOD}
 */
record Refusal(List<Report> reports, boolean isOwn, long version, Moment at, long lifetime, int streak) {
    /** How late the refund or reset of another server can apply. */
    private static final long LONGEST_LIFETIME = 500;

    /** A caller who is refused less often than this always gets the store's own answer. */
    private static final int FLOOD = 4;

    record Report(Terms terms, Object key, long room, long waitMillis) {
        /** False if the wait is a length of time that starts with the request, as it is when nothing is held. */
        boolean countsDown() {
            Kind kind = terms.meter().kind();
            return waitMillis != Entry.NEVER && kind != Kind.CONCURRENT && (room < terms.depth() || kind == Kind.FIXED);
        }
    }

    /** Remembers a step that {@link #isRepeatable}. */
    static Refusal of(Entry first, long version, long now, @Nullable Refusal previous) {
        List<Entry> chain = first.chain();
        List<Report> reports = chain.stream()
                .map(entry -> new Report(entry.terms(), entry.key(), entry.room(), entry.waitMillis()))
                .toList();
        long lifetime = reports.stream()
                .filter(Report::countsDown)
                .mapToLong(Report::waitMillis)
                .reduce(LONGEST_LIFETIME, Math::min);
        int streak = previous == null ? 1 : Math.min(previous.streak + 1, FLOOD);
        return new Refusal(reports, chain.stream().anyMatch(Entry::refuses), version, Moment.at(now), lifetime, streak);
    }

    /** Whether a repeat of this refused step would change nothing, and its reports follow from these. */
    static boolean isRepeatable(Entry first) {
        for (Entry entry = first; entry != null; entry = entry.next()) {
            if (entry.isCharged() || !(entry.fits() || isLastinglyFull(entry))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isLastinglyFull(Entry entry) {
        Terms terms = entry.terms();
        Meter meter = terms.meter();
        // Slots come and go all the time, and the units that a large cost lacks return one by one within its wait.
        boolean steady = meter.kind() != Kind.CONCURRENT && (terms.cost() == 1 || entry.room() == terms.cost() - 1);
        // A ban that ends within the wait is imposed again by the next refusal, which only the store can do.
        boolean waitEndsBan = meter.kind() != Kind.SMOOTH
                && entry.reserve() == null
                && terms.ban() >= meter.period()
                && entry.waitMillis() <= terms.ban();
        return steady && (terms.ban() == 0 || waitEndsBan);
    }

    /** Whether the step may have begun a ban. If it did, the wait is at least the whole ban. */
    static boolean mayHaveBanned(Entry entry) {
        long ban = entry.terms().ban();
        return ban > 0 && !entry.fits() && entry.waitMillis() >= ban;
    }

    boolean isOf(Entry first) {
        Entry entry = first;
        for (Report report : reports) {
            if (entry == null || !report.key.equals(entry.key()) || !report.terms.equals(entry.terms())) {
                return false;
            }
            entry = entry.next();
        }
        return entry == null;
    }

    boolean isFlood() {
        return streak == FLOOD;
    }

    boolean holds(long currentVersion, long now) {
        return isFlood() && version == currentVersion && at.isWithin(lifetime, now);
    }

    /** Leaves in the entries what the store would report now. */
    void repeat(Entry first, long now) {
        int index = 0;
        for (Entry entry = first; entry != null; entry = entry.next()) {
            Report report = reports.get(index++);
            long passed = report.countsDown() ? now - at.millis() : 0;
            entry.report(report.room, report.waitMillis - passed, Entry.NO_RECEIPT);
        }
    }
}
