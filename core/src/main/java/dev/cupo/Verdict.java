package dev.cupo;

import dev.cupo.Standing.Reason;
import dev.cupo.ledger.Entry;
import dev.cupo.limit.Limit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a refused caller is told.
 *
 * @param reported the refusing limit that is named
 * @param violated all the enforced limits that refuse, the reported one first
 * @param retryAfter the time after which, with no other traffic, no rate refuses the same request; not rounded
 */
public record Verdict(Standing reported, List<Standing> violated, Optional<Duration> retryAfter) {
    private static final Comparator<Standing> ORDER = Comparator.comparing(Standing::limit, Limit.REPORTING_ORDER);

    /** The verdict on a request that at least one of these limits refuses. */
    static Verdict of(List<Standing> standings) {
        List<Standing> violated = new ArrayList<>(standings);
        violated.removeIf(standing -> !standing.entry.refuses());
        violated.sort(ORDER);
        return new Verdict(violated.get(0), violated, retryAfter(violated.get(0), standings));
    }

    /** That verdict's {@link #retryAfter()}. A lone limit is the reported one, so a flood on it makes no verdict. */
    static Optional<Duration> retryAfter(List<Standing> standings) {
        return standings.size() == 1 ? retryAfter(standings.get(0), standings) : of(standings).retryAfter;
    }

    private static Optional<Duration> retryAfter(Standing reported, List<Standing> standings) {
        long wait = ownWait(reported);
        for (int i = 0; i < standings.size(); i++) {
            wait = Math.max(wait, addedWait(standings.get(i), reported.decidedAt()));
        }
        return Optional.ofNullable(wait == Entry.NEVER ? null : Duration.ofMillis(wait));
    }

    private static long ownWait(Standing reported) {
        Limit.Reporting reporting = reported.limit().reporting();
        if (reported.reason() == Reason.STORE_FAILURE) {
            return reported.entry.waitMillis();
        }
        if (reported.reason() != Reason.SPENT || !reporting.sendsRetryAfter()) {
            return Entry.NEVER;
        }
        return reporting.retryAfter() != null ? reporting.retryAfter().toMillis() : reported.waitMillis();
    }

    /** How long a limit would go on refusing a repeat, if it is one whose wait clients are told. */
    private static long addedWait(Standing standing, long now) {
        boolean getsItsUnitsBack =
                standing.passed() && !standing.limit().counting().attempts();
        if (getsItsUnitsBack || !standing.enforced() || standing.remaining() >= standing.cost()) {
            return 0;
        }
        if (standing.neverFits()) {
            return Entry.NEVER;
        }
        Limit limit = standing.limit();
        boolean auto = limit.reporting().sendsRetryAfter() && limit.reporting().retryAfter() == null;
        return auto && limit.kind().isRate() ? standing.decidedAt() + standing.waitMillis() - now : 0;
    }
}
