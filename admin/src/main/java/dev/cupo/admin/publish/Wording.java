package dev.cupo.admin.publish;

import dev.cupo.QuotaOverride;
import dev.cupo.errors.RatePeriod;
import dev.cupo.errors.Waits;
import dev.cupo.limit.Condition;
import dev.cupo.limit.Kind;
import dev.cupo.limit.Limit;
import dev.cupo.limit.Statuses;
import dev.cupo.policy.Values;
import dev.cupo.policy.Vocabulary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Puts a limit into sentences. */
public record Wording(Listing listing, Words words) {

    /** "100 requests per minute". */
    public String allowance(long quota) {
        Limit limit = listing.limit();
        if (quota == QuotaOverride.UNLIMITED) {
            return words.get("unlimited");
        }
        boolean inRequests =
                limit.counting().costFact() == null && limit.counting().cost() == 1;
        String noun = (inRequests && limit.kind() != Kind.CAPACITY ? "requests" : "units") + (quota == 1 ? ".1" : "");
        RatePeriod period = listing.refusal().period();
        return words.get(noun, words.number(quota)) + " "
                + (period != null ? period.inWords(words.language()) : words.get(Values.word(limit.kind())));
    }

    /** The allowance of each plan, and last that of everybody else. */
    public Map<String, String> allowances() {
        Map<String, String> allowances = new LinkedHashMap<>();
        listing.quotas()
                .forEach((fact, quotas) ->
                        quotas.forEach((value, quota) -> allowances.put(plan(fact, value), allowance(quota))));
        Long base = listing.quota();
        if (base != null) {
            allowances.put(words.get(allowances.isEmpty() ? "everyone" : "others"), allowance(base));
        }
        return allowances;
    }

    private String plan(String fact, String value) {
        if (fact.equals(Vocabulary.TIER)) {
            return value;
        }
        return value.equals("true") ? words.fact(fact) : words.fact(fact) + " " + value;
    }

    /** Whose counter it is, how it fills and empties, and what else a caller should know. */
    public String rules() {
        Limit limit = listing.limit();
        List<String> key = limit.scope().key();
        List<String> sentences = new ArrayList<>();
        sentences.add(
                key.equals(List.of(Vocabulary.GLOBAL))
                        ? words.get("shared")
                        : words.get(
                                "per", words.list(key.stream().map(words::fact).toList(), "and")));
        limit.scope().when().forEach(when -> sentences.add(condition("when", when)));
        // The exempt plans are among the allowances, and the exempt tenants are not public.
        limit.scope().unless().stream()
                .filter(unless -> unless.values().contains("*") || PublishOptions.ALWAYS_PUBLIC.contains(unless.fact()))
                .forEach(unless -> sentences.add(condition("unless", unless)));
        if (limit.kind().isRate()) {
            String zone = limit.zone().getId();
            sentences.add(words.get("window." + Values.word(limit.kind()), zone.equals("Z") ? "UTC" : zone));
        }
        Optional.ofNullable(limit.burst()).ifPresent(burst -> sentences.add(words.get("burst", words.number(burst))));
        Limit.Floor floor = limit.floor();
        if (floor != null && (floor.units().base() > 0 || !listing.floors().isEmpty())) {
            sentences.add(words.get("floor", words.fact(floor.key()), reserves(floor)));
        }
        sentences.addAll(counting(limit));
        return String.join(" ", sentences);
    }

    private String condition(String kind, Condition condition) {
        String fact = words.fact(condition.fact());
        if (condition.values().contains("*")) {
            return words.get(kind + ".present", fact);
        }
        return kind.equals("when") && condition.values().equals(List.of("true"))
                ? words.get("when.true", fact)
                : words.get(kind, fact, words.list(condition.values(), "or"));
    }

    /** "5 (starter: 15, pro: 150)". */
    private String reserves(Limit.Floor floor) {
        StringJoiner others = new StringJoiner(", ", " (", ")").setEmptyValue("");
        listing.floors()
                .forEach((fact, floors) ->
                        floors.forEach((value, units) -> others.add(plan(fact, value) + ": " + words.number(units))));
        return words.number(floor.units().base()) + others;
    }

    private List<String> counting(Limit limit) {
        List<String> sentences = new ArrayList<>();
        Limit.Counting counting = limit.counting();
        if (counting.costFact() == null && counting.cost() > 1) {
            sentences.add(words.get("cost", words.number(counting.cost())));
        }
        if (counting.attempts()) {
            sentences.add(words.get("attempts"));
        }
        Statuses statuses = counting.statuses();
        if (statuses != null && limit.kind().isRate()) {
            boolean onlySuccesses = IntStream.range(400, 600).noneMatch(statuses::contains);
            sentences.add(words.get(
                    onlySuccesses ? "count.successes" : statuses.contains(200) ? "count.most" : "count.failures"));
        }
        if (!limit.ban().isZero()) {
            sentences.add(words.get("ban", Waits.inWords(limit.ban(), words.language())));
        }
        return sentences;
    }
}
