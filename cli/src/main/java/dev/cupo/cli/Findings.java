package dev.cupo.cli;

import dev.cupo.Standing;
import dev.cupo.policy.Limit;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** What a replay shows about one limit. */
final class Findings {
    private static final int MOST_REFUSED_KEYS = 100_000;

    private final Limit limit;
    private final Demand demand = new Demand();
    private final Map<String, Long> refusals = new HashMap<>();
    private long requests;
    private long refused;

    /** Whether keys with few refusals were forgotten, to bound the memory. */
    private boolean pruned;

    Findings(Limit limit) {
        this.limit = limit;
    }

    /** Notes how a request stood with the limit when nothing was refused. */
    void demanded(Standing unlimited) {
        requests++;
        demand.record(unlimited.key(), unlimited.used() + (limit.counting().chargeAfter() ? unlimited.cost() : 0));
    }

    void refused(Standing standing) {
        refused++;
        refusals.merge(standing.key(), 1L, Long::sum);
        if (refusals.size() > MOST_REFUSED_KEYS) {
            long median = refusals.values().stream()
                    .sorted()
                    .skip(MOST_REFUSED_KEYS / 2)
                    .findFirst()
                    .orElseThrow();
            refusals.values().removeIf(count -> count <= median);
            pruned = true;
        }
    }

    void print(PrintWriter out, int top) {
        out.println("  " + Wording.count(requests, "request") + " from " + (demand.isSampled() ? "about " : "")
                + Wording.count(demand.keys(), "key"));
        if (requests == 0) {
            return;
        }
        out.printf(
                Locale.ROOT,
                "  %,d refused (%.2f%%), from %s%n",
                refused,
                100.0 * refused / requests,
                pruned ? "over " + Wording.count(MOST_REFUSED_KEYS, "key") : Wording.count(refusals.size(), "key"));
        refusals.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(top)
                .forEach(key -> out.printf(Locale.ROOT, "  %,12d  %s%n", key.getValue(), key.getKey()));
        out.printf(
                Locale.ROOT,
                "  A quota of %,d lets 99%% of keys through, and %,d lets 99.9%%%s%n",
                demand.quotaFor(990),
                demand.quotaFor(999),
                demand.isSampled() ? ", by a sample of the keys" : "");
    }
}
