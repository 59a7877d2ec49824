package dev.cupo.admin.publish;

import dev.cupo.QuotaOverride;
import dev.cupo.errors.RatePeriod;
import dev.cupo.errors.Waits;
import dev.cupo.ledger.Kind;
import dev.cupo.policy.Condition;
import dev.cupo.policy.Limit;
import dev.cupo.policy.Statuses;
import dev.cupo.policy.Values;
import dev.cupo.policy.Vocabulary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
                .forEach((fact, quotas) -> quotas.forEach((value, quota) ->
                        allowances.put(fact.equals(Vocabulary.TIER) ? value : fact + ": " + value, allowance(quota))));
        Long base = listing.quota();
        if (base != null) {
            allowances.put(words.get(allowances.isEmpty() ? "everyone" : "others"), allowance(base));
        }
        return allowances;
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
        for (Condition when : limit.scope().when()) {
            sentences.add(
                    when.values().contains("*")
                            ? words.get("when.present", words.fact(when.fact()))
                            : words.get("when", words.fact(when.fact()), words.list(when.values(), "or")));
        }
        for (Condition unless : limit.scope().unless()) {
            if (unless.values().contains("*")) {
                sentences.add(words.get("unless.present", words.fact(unless.fact())));
            }
        }
        if (limit.kind().isRate()) {
            String zone = limit.zone().getId();
            sentences.add(words.get("window." + Values.word(limit.kind()), zone.equals("Z") ? "UTC" : zone));
        }
        Optional.ofNullable(limit.burst()).ifPresent(burst -> sentences.add(words.get("burst", words.number(burst))));
        Limit.Floor floor = limit.floor();
        if (floor != null && floor.units().base() > 0) {
            sentences.add(words.get(
                    "floor", words.fact(floor.key()), words.number(floor.units().base())));
        }
        sentences.addAll(counting(limit));
        return String.join(" ", sentences);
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
