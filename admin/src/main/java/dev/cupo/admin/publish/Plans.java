package dev.cupo.admin.publish;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.QuotaOverride;
import dev.cupo.limit.Condition;
import dev.cupo.limit.Limit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of the public facts, such as the tiers, and the quota that each has in a limit at present. */
final class Plans {
    private final Cupo cupo;
    private final PublishOptions options;
    private final Map<String, Set<String>> values = new LinkedHashMap<>();

    Plans(Cupo cupo, PublishOptions options, List<Limit> limits) {
        this.cupo = cupo;
        this.options = options;
        Stream.concat(options.facts().stream(), PublishOptions.ALWAYS_PUBLIC.stream())
                .forEach(fact -> values.put(fact, new TreeSet<>()));
        for (Limit limit : limits) {
            limit.quota().byFact().forEach((fact, quotas) -> add(fact, quotas.keySet()));
            Stream.concat(limit.scope().when().stream(), limit.scope().unless().stream())
                    .filter(condition -> options.facts().contains(condition.fact()))
                    .forEach(condition -> add(condition.fact(), condition.values()));
            // A value that clients send is listed as its HMAC, which names no plan.
            cupo.overrides().stream()
                    .filter(override -> override.limit().equals(limit.name())
                            && !cupo.engine().policy().vocabulary().isClientSent(override.fact()))
                    .forEach(override -> add(override.fact(), List.of(override.value())));
        }
    }

    private void add(String fact, Collection<String> written) {
        Set<String> known = values.get(fact);
        if (known != null) {
            written.stream().filter(value -> !value.equals("*")).forEach(known::add);
        }
    }

    /** Null if {@link #quotas} names all to whom the limit applies. */
    @Nullable
    Long base(Limit limit) {
        boolean onlyNamed = quotas(limit).keySet().stream().anyMatch(fact -> restricts(fact, limit));
        return onlyNamed ? null : cupo.quota(limit.name(), Facts.none());
    }

    private boolean restricts(String fact, Limit limit) {
        return options.facts().contains(fact)
                && on(fact, limit.scope().when())
                        .anyMatch(when -> !when.values().contains("*"));
    }

    /**
     * The quota of each value that the limit applies to, for each fact on which the quota depends. If it depends on
     * none, then for those that say whom the limit is for.
     */
    Map<String, Map<String, Long>> quotas(Limit limit) {
        long base = cupo.quota(limit.name(), Facts.none());
        Map<String, Map<String, Long>> varying = new LinkedHashMap<>();
        Map<String, Map<String, Long>> restricting = new LinkedHashMap<>();
        values.forEach((fact, known) -> {
            Map<String, Long> quotas = lowestFirst(known.stream()
                    .filter(value -> on(fact, limit.scope().when()).allMatch(when -> when.matches(value)))
                    .map(value -> Map.entry(value, quota(limit, fact, value))));
            if (quotas.values().stream().anyMatch(quota -> quota != base)) {
                varying.put(fact, quotas);
            } else if (restricts(fact, limit)) {
                restricting.put(fact, quotas);
            }
        });
        return varying.isEmpty() ? restricting : varying;
    }

    Map<String, Map<String, Long>> floors(Limit limit) {
        Map<String, Map<String, Long>> byFact = new LinkedHashMap<>();
        Limit.Floor floor = limit.floor();
        if (floor != null) {
            floor.units().byFact().forEach((fact, floors) -> byFact.put(fact, lowestFirst(floors.entrySet().stream())));
            byFact.keySet().retainAll(values.keySet());
        }
        return byFact;
    }

    private static Map<String, Long> lowestFirst(Stream<Map.Entry<String, Long>> figures) {
        Map<String, Long> sorted = new LinkedHashMap<>();
        figures.sorted(Map.Entry.comparingByValue()).forEach(figure -> sorted.put(figure.getKey(), figure.getValue()));
        return sorted;
    }

    private long quota(Limit limit, String fact, String value) {
        boolean exempt = on(fact, limit.scope().unless()).anyMatch(unless -> unless.matches(value));
        return exempt ? QuotaOverride.UNLIMITED : cupo.quota(limit.name(), Facts.of(fact, value));
    }

    private static Stream<Condition> on(String fact, List<Condition> conditions) {
        return conditions.stream().filter(condition -> condition.fact().equals(fact));
    }
}
