package dev.cupo;

import dev.cupo.limit.PolicyException;
import dev.cupo.policy.Policy;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What holds between one policy and the one that takes its place. */
final class Succession {
    private static final System.Logger LOG = System.getLogger("dev.cupo");

    private Succession() {}

    static void check(Policy earlier, Policy next, Set<String> inUse) {
        List<String> faults = new ArrayList<>();
        if (!earlier.stores().equals(next.stores()) || earlier.metrics() != next.metrics()) {
            faults.add(
                    "cupo.store and its options, cupo.namespace, cupo.secret and cupo.metrics change only with a restart.");
        }
        for (String limit : new TreeSet<>(inUse)) {
            if (!next.limits().containsKey(limit)) {
                faults.add("The application uses the limit " + limit + ", so it must stay. Its mode can be off.");
            }
        }
        if (!faults.isEmpty()) {
            throw new PolicyException(faults);
        }
    }

    static void logFreshStarts(Rulebook earlier, Rulebook next) {
        for (Rule before : earlier.rules()) {
            String name = before.limit.name();
            if (next.policy().limits().containsKey(name) && !sharesCounters(before, next.rule(name))) {
                LOG.log(
                        Level.INFO,
                        "The limit " + name
                                + " has another kind, window, period, zone, key or store, so its counters start afresh");
            }
        }
    }

    /** For a program that has given the embedded store no folder, nor said that it wants none. */
    static void logWhatARestartResets(Rulebook rulebook) {
        List<String> lasting = rulebook.rules().stream()
                .filter(rule -> rule.baseTerms().meter().hasAnythingLasting())
                .map(rule -> rule.limit.name())
                .sorted()
                .toList();
        if (!lasting.isEmpty()) {
            LOG.log(
                    Level.WARNING,
                    "A restart will reset the limits " + lasting
                            + ". Set cupo.namespace or cupo.store.dir to keep them on disk.");
        }
    }

    private static boolean sharesCounters(Rule before, Rule after) {
        return before.store == after.store
                && before.baseTerms()
                        .meter()
                        .id()
                        .equals(after.baseTerms().meter().id());
    }
}
