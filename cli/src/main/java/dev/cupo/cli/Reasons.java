package dev.cupo.cli;

import dev.cupo.Facts;
import dev.cupo.Standing;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Condition;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts into words why the evaluator treated a request as it did. */
record Reasons(Limit limit, Vocabulary vocabulary, Facts facts) {

    /** Why a limit whose paths match does not apply. */
    String exemption() {
        for (Condition when : limit.scope().when()) {
            if (!when.matches(value(when.fact()))) {
                return describe(when.fact()) + ", and when." + when.fact() + " wants one of " + when.values();
            }
        }
        for (Condition unless : limit.scope().unless()) {
            if (unless.matches(value(unless.fact()))) {
                return describe(unless.fact()) + ", which unless." + unless.fact() + " exempts";
            }
        }
        return key() + ", and if-missing is skip";
    }

    List<String> terms(Standing standing) {
        if (standing.fact().isPresent()) {
            return List.of((standing.enforced() ? "refused" : "would be refused") + " with 400, because "
                    + describe(standing.fact().get()));
        }
        boolean keyed = limit.scope().key().stream().allMatch(fact -> value(fact) != null);
        List<String> terms = new ArrayList<>();
        terms.add("quota: " + Wording.allowance(limit, standing.quota()) + origin(standing.quota()));
        terms.add("key:   " + key() + (keyed ? "" : ", so it counts by address"));
        terms.add("cost:  " + standing.cost() + (standing.passed() ? "" : ", which does not fit"));
        Stream.concat(limit.scope().when().stream(), limit.scope().unless().stream())
                .forEach(condition -> terms.add("given: " + describe(condition.fact())));
        return terms;
    }

    /** The properties that give this caller this quota. */
    private String origin(long quota) {
        return limit.quota().byFact().entrySet().stream()
                .filter(table ->
                        Objects.equals(table.getValue().get(value(table.getKey())), Math.min(quota, Terms.UNLIMITED)))
                .map(table -> " (quota." + table.getKey() + "." + value(table.getKey()) + ")")
                .collect(Collectors.joining());
    }

    private String key() {
        return limit.scope().key().stream().map(this::describe).collect(Collectors.joining(", "));
    }

    private String describe(String fact) {
        return fact.equals(Vocabulary.GLOBAL)
                ? "everybody"
                : fact + " is " + Objects.requireNonNullElse(value(fact), "absent");
    }

    private @Nullable String value(String fact) {
        return Stream.concat(Stream.of(fact), vocabulary.sources(fact).stream())
                .map(facts::get)
                .filter(value -> value != null && !value.isEmpty())
                .findFirst()
                .orElse(null);
    }
}
