package dev.cupo;

import dev.cupo.policy.Policy;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One version of the policy, compiled. A request keeps the one that it began with, whatever is reloaded meanwhile. For adapters. */
public final class Rulebook {
    private final Engine engine;
    private final Policy policy;
    private final Map<String, Rule> rules;

    Rulebook(Engine engine, Policy policy, Map<String, Rule> rules) {
        this.engine = engine;
        this.policy = policy;
        this.rules = rules;
    }

    @SuppressWarnings("exports")
    public Policy policy() {
        return policy;
    }

    public Account openAccount() {
        return new Account(engine, this);
    }

    Rule rule(String name) {
        Rule rule = rules.get(name);
        if (rule != null) {
            return rule;
        }
        // An annotation that the container did not scan declares its limit during the first request that meets it.
        Rulebook latest = engine.rulebook();
        if (latest == this) {
            throw policy.noSuchLimit(name);
        }
        return latest.rule(name);
    }

    Collection<Rule> rules() {
        return rules.values();
    }

    void apply(List<QuotaOverride> overrides) {
        Map<String, List<QuotaOverride>> byLimit =
                overrides.stream().collect(Collectors.groupingBy(QuotaOverride::limit));
        rules.forEach((name, rule) -> rule.apply(byLimit.getOrDefault(name, List.of())));
    }
}
