package dev.cupo.http.idempotency;

import dev.cupo.http.Components;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.PathPattern;
import dev.cupo.http.route.RequestPath;
import dev.cupo.http.route.Router;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A policy's idempotency rules. */
public final class IdempotencyRules {
    public static final String PREFIX = "cupo.idempotency.";

    private final Map<String, IdempotencyRule> rules = new TreeMap<>();
    private final Router<IdempotencyRule> router;

    public IdempotencyRules(Settings settings, Policy policy, Components components, boolean hasResources) {
        Router.Builder<IdempotencyRule> routes = Router.builder();
        for (String name : settings.groups(PREFIX)) {
            String prefix = PREFIX + name + ".";
            IdempotencyRule rule = new IdempotencyRule(name, prefix, settings, policy, components);
            rules.put(name, rule);
            routes.add(
                    rule,
                    settings.read(prefix + "paths", PathPattern::parseAll, List.of()),
                    settings.read(prefix + "except", PathPattern::parseAll, List.of()));
        }
        router = routes.build();
        if (!hasResources) {
            checkApplied(settings, List.of());
        }
    }

    /** Reports each rule that has no paths and that no annotation names, and so would protect nothing. */
    public static void checkApplied(Settings settings, Collection<String> annotated) {
        for (String name : settings.groups(PREFIX)) {
            if (!annotated.contains(name) && settings.text(PREFIX + name + ".paths") == null) {
                settings.fault(
                        PREFIX + name + ".paths",
                        "It is missing, and no @Idempotent names the rule. Write patterns such as POST /orders, or none.");
            }
        }
    }

    public boolean isEmpty() {
        return rules.isEmpty();
    }

    Collection<IdempotencyRule> all() {
        return rules.values();
    }

    /**
     * The rule with this name.
     *
     * @throws IllegalArgumentException if there is none
     */
    public IdempotencyRule named(String name) {
        IdempotencyRule rule = rules.get(name);
        if (rule == null) {
            throw new IllegalArgumentException(noSuchRule(name));
        }
        return rule;
    }

    public static String noSuchRule(String name) {
        return "No idempotency rule is named " + name + ". Declare it with " + PREFIX + name + ".paths = none.";
    }

    /** Of the rules that match, the one with the narrowest pattern; else the first by name. */
    public @Nullable Match<IdempotencyRule> match(String method, RequestPath path, @Nullable String tool) {
        Match<IdempotencyRule> best = null;
        for (Match<IdempotencyRule> match : router.match(method, path, tool)) {
            if (best == null
                    || (best.pattern().covers(match.pattern())
                            && !match.pattern().covers(best.pattern()))) {
                best = match;
            }
        }
        return best;
    }
}
