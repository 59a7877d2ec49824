package dev.cupo.cli;

import dev.cupo.Standing;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Vocabulary;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** What a replay shows about one limit. Demand and refusals share no field, so each may have a thread of its own. */
final class Findings {
    private static final int MOST_REFUSED_KEYS = 100_000;

    /** How often a key was refused, and where in the logs that first was, if its text does not say who it is. */
    private record Refused(long times, String origin) {}

    private final Limit limit;

    /** Whether a key is an HMAC. */
    private final boolean concealed;

    private final Demand demand = new Demand();
    private final Map<String, Refused> refusals = new HashMap<>();
    private long requests;
    private long refused;

    /** Whether keys with few refusals were forgotten, to bound the memory. */
    private boolean pruned;

    Findings(Limit limit, Vocabulary vocabulary) {
        this.limit = limit;
        this.concealed = limit.scope().key().stream().anyMatch(vocabulary::isClientSent);
    }

    /** Notes how a request stood with the limit when nothing was refused. */
    void demanded(Standing unlimited) {
        requests++;
        demand.record(unlimited.key(), unlimited.used() + (limit.counting().chargeAfter() ? unlimited.cost() : 0));
    }

    void refused(Standing standing, Logs.Line line) {
        refused++;
        refusals.compute(
                standing.key(),
                (key, earlier) -> earlier == null
                        ? new Refused(1, concealed ? ", first at " + line.place() : "")
                        : new Refused(earlier.times + 1, earlier.origin));
        if (refusals.size() > MOST_REFUSED_KEYS) {
            long median = refusals.values().stream()
                    .map(Refused::times)
                    .sorted()
                    .skip(MOST_REFUSED_KEYS / 2)
                    .findFirst()
                    .orElseThrow();
            refusals.values().removeIf(key -> key.times <= median);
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
                .sorted(Map.Entry.<String, Refused>comparingByValue(Comparator.comparingLong(Refused::times))
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(top)
                .forEach(key -> out.printf(
                        Locale.ROOT,
                        "  %,12d  %s%s%n",
                        key.getValue().times,
                        key.getKey().replaceAll("\\p{Cc}", "?"),
                        key.getValue().origin));
        out.printf(
                Locale.ROOT,
                "  A quota of %,d lets 99%% of keys through, and %,d lets 99.9%%%s%n",
                demand.quotaFor(990),
                demand.quotaFor(999),
                demand.isSampled() ? ", by a sample of the keys" : "");
    }
}
