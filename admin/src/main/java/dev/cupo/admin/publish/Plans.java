package dev.cupo.admin.publish;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.QuotaOverride;
import dev.cupo.policy.Condition;
import dev.cupo.policy.Limit;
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
    private final Map<String, Set<String>> values = new LinkedHashMap<>();

    Plans(Cupo cupo, PublishOptions options, List<Limit> limits) {
        this.cupo = cupo;
        options.facts().forEach(fact -> values.put(fact, new TreeSet<>()));
        for (Limit limit : limits) {
            limit.quota().byFact().forEach((fact, quotas) -> add(fact, quotas.keySet()));
            Stream.concat(limit.scope().when().stream(), limit.scope().unless().stream())
                    .forEach(condition -> add(condition.fact(), condition.values()));
        }
        // A value that clients send is listed as its HMAC, which names no plan.
        cupo.overrides().stream()
                .filter(override -> !cupo.policy().vocabulary().isClientSent(override.fact()))
                .forEach(override -> add(override.fact(), List.of(override.value())));
    }

    private void add(String fact, Collection<String> written) {
        Set<String> known = values.get(fact);
        if (known != null) {
            written.stream().filter(value -> !value.equals("*")).forEach(known::add);
        }
    }

    @Nullable
    Long base(Limit limit) {
        boolean onlyNamed = limit.scope().when().stream()
                .anyMatch(when ->
                        values.containsKey(when.fact()) && !when.values().contains("*"));
        return onlyNamed ? null : cupo.quota(limit.name(), Facts.none());
    }

    /** For each fact on which the quota depends, the quota of each value that the limit applies to. */
    Map<String, Map<String, Long>> quotas(Limit limit) {
        Long base = base(limit);
        Map<String, Map<String, Long>> byFact = new LinkedHashMap<>();
        values.forEach((fact, known) -> {
            Map<String, Long> quotas = new LinkedHashMap<>();
            known.stream()
                    .filter(value -> on(fact, limit.scope().when()).allMatch(when -> when.matches(value)))
                    .map(value -> Map.entry(value, quota(limit, fact, value)))
                    .sorted(Map.Entry.comparingByValue())
                    .forEach(quota -> quotas.put(quota.getKey(), quota.getValue()));
            if (quotas.values().stream().anyMatch(quota -> !quota.equals(base))) {
                byFact.put(fact, quotas);
            }
        });
        return byFact;
    }

    private long quota(Limit limit, String fact, String value) {
        boolean exempt = on(fact, limit.scope().unless()).anyMatch(unless -> unless.matches(value));
        return exempt ? QuotaOverride.UNLIMITED : cupo.quota(limit.name(), Facts.of(fact, value));
    }

    private static Stream<Condition> on(String fact, List<Condition> conditions) {
        return conditions.stream().filter(condition -> condition.fact().equals(fact));
    }
}
