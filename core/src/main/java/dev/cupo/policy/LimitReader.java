package dev.cupo.policy;

import dev.cupo.ledger.Terms;
import dev.cupo.limit.Condition;
import dev.cupo.limit.Kind;
import dev.cupo.limit.Limit;
import dev.cupo.limit.Limit.Advertise;
import dev.cupo.limit.Limit.Counting;
import dev.cupo.limit.Limit.Figure;
import dev.cupo.limit.Limit.Floor;
import dev.cupo.limit.Limit.IfMissing;
import dev.cupo.limit.Limit.Mode;
import dev.cupo.limit.Limit.Reporting;
import dev.cupo.limit.Limit.Scope;
import dev.cupo.limit.OnFailure;
import dev.cupo.limit.Period;
import dev.cupo.limit.Statuses;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a declaration into a limit, with the defaults of its kind. A faulty value is reported and read as absent. */
final class LimitReader {
    /** What a limit has unless it says otherwise, from the properties of the whole policy. */
    record Defaults(ZoneId zone, OnFailure onFailure, String store) {}

    private record Rate(long quota, Period period) {}

    private static final Pattern PER = Pattern.compile("/|\\hper\\h", Pattern.CASE_INSENSITIVE);
    private static final Pattern LANGUAGE = Pattern.compile("[a-zA-Z]{2,3}");
    private static final List<Kind> WINDOWS = List.of(Kind.SLIDING, Kind.FIXED, Kind.ANCHORED, Kind.SMOOTH);
    private static final Duration DEFAULT_LEASE = Duration.ofSeconds(30);

    /** Ranks a capacity after every rate: its units are the slowest to return. */
    private static final Period ENDLESS = new Period(1, ChronoUnit.CENTURIES);

    private final Declaration limit;
    private final Vocabulary vocabulary;

    LimitReader(Declaration limit, Vocabulary vocabulary) {
        this.limit = limit;
        this.vocabulary = vocabulary;
    }

    Limit read(Defaults defaults) {
        Rate rate = limit.read("rate", LimitReader::rate, new Rate(0, new Period(1, ChronoUnit.MINUTES)));
        long concurrent = limit.read("concurrent", Values::quota, 0L);
        long capacity = limit.read("capacity", Values::quota, 0L);
        Kind kind = kind(rate.period);
        long quota = kind.isRate() ? rate.quota : kind == Kind.CAPACITY ? capacity : concurrent;
        Duration lease = limit.read("lease", LimitReader::lease, DEFAULT_LEASE);
        Period period = kind.isRate()
                ? rate.period
                : kind == Kind.CAPACITY ? ENDLESS : new Period(lease.toMillis(), ChronoUnit.MILLIS);
        Limit read = new Limit(
                limit.name(),
                kind,
                figure(quota, "quota."),
                period,
                limit.read("zone", Values::zone, defaults.zone),
                limit.read("burst", text -> Values.number(text, 1, Terms.MAX_QUOTA)),
                lease,
                limit.read("used-from", vocabulary::fact),
                limit.read("overridable", Values::flag, true),
                floor(),
                scope(kind),
                counting(kind),
                limit.read("mode", Values.keyword(Mode.class), Mode.ENFORCE),
                limit.read("ban", Values::duration, Duration.ZERO),
                limit.read(
                        "on-failure",
                        Values.keyword(OnFailure.class),
                        kind == Kind.CAPACITY ? OnFailure.REFUSE : defaults.onFailure),
                limit.read("store", StoreReader::location, defaults.store),
                reporting(kind, period));
        Contradictions.report(limit, read, vocabulary);
        return read;
    }

    private static Rate rate(String text) {
        String[] parts = PER.split(text, -1);
        Values.require(parts.length == 2, "Expected a rate such as 100/minute, 20/5m or 50000/month.");
        return new Rate(Values.quota(parts[0].strip()), Values.period(parts[1].strip()));
    }

    private static Duration lease(String text) {
        Duration lease = Values.duration(text);
        Values.require(lease.toSeconds() >= 1, "Expected a second or more, so that there is time to renew it.");
        return lease;
    }

    private Kind kind(Period period) {
        Kind window = limit.read("window", Values.keyword(WINDOWS), period.isMonthly() ? Kind.FIXED : Kind.SLIDING);
        if (limit.has("rate")) {
            return window;
        }
        return limit.has("concurrent") ? Kind.CONCURRENT : limit.has("capacity") ? Kind.CAPACITY : window;
    }

    private Figure figure(long base, String prefix) {
        limit.offer(prefix + "<fact>.<value>");
        Map<String, Map<String, Long>> byFact = new LinkedHashMap<>();
        for (String suffix : limit.suffixes(prefix)) {
            String[] parts = suffix.split("\\.", 2);
            limit.read(prefix + suffix, text -> {
                Values.require(
                        parts.length == 2 && !parts[1].isEmpty(),
                        "Expected a name that ends in " + prefix + "<fact>.<value>.");
                String fact = plainFact(parts[0]);
                long units = Values.quota(text);
                Map<String, Long> byValue = byFact.computeIfAbsent(fact, absent -> new LinkedHashMap<>());
                Vocabulary.spellings(fact, parts[1]).forEach(value -> byValue.put(value, units));
                return units;
            });
        }
        return new Figure(base, byFact);
    }

    private String plainFact(String name) {
        Values.require(
                !name.contains(":"),
                "Only a plain name can stand here. Declare one with cupo.fact.<name> = " + name + ".");
        return vocabulary.fact(name);
    }

    private @Nullable Floor floor() {
        Figure units = figure(limit.read("floor", Values::quota, 0L), "floor.");
        String key = limit.read("floor-key", vocabulary::fact);
        return key == null ? null : new Floor(key, units);
    }

    private Scope scope(Kind kind) {
        List<String> paths = limit.read("paths", Values::list, List.of());
        return new Scope(
                paths.size() == 1 && paths.get(0).equalsIgnoreCase("none") ? List.of() : paths,
                limit.read("except", Values::list, List.of()),
                limit.read("key", vocabulary::facts, List.of(Vocabulary.IP)),
                limit.read(
                        "if-missing",
                        Values.keyword(IfMissing.class),
                        kind == Kind.CAPACITY ? IfMissing.REJECT : IfMissing.IP),
                conditions("when."),
                conditions("unless."));
    }

    private List<Condition> conditions(String prefix) {
        limit.offer(prefix + "<fact>");
        return limit.suffixes(prefix).stream()
                .map(fact -> limit.read(prefix + fact, text -> Conditions.of(plainFact(fact), Values.list(text))))
                .filter(Objects::nonNull)
                .toList();
    }

    private Counting counting(Kind kind) {
        String count =
                limit.read("count", text -> text.toLowerCase(Locale.ROOT), kind == Kind.CAPACITY ? "2xx" : "accepted");
        boolean attempts = count.equals("attempts");
        Function<String, Statuses> statuses = text -> Values.statuses(text, "accepted, attempts");
        boolean numericCost = limit.read("cost", text -> "+-.0123456789".indexOf(text.charAt(0)) >= 0, true);
        return new Counting(
                numericCost ? limit.read("cost", text -> Values.number(text, 1, Terms.MAX_QUOTA), 1L) : 1,
                numericCost ? null : limit.read("cost", vocabulary::fact),
                attempts,
                attempts || count.equals("accepted") ? null : limit.read("count", statuses, statuses.apply("2xx")),
                limit.read("charge", Values.keyword(Charge.class)) == Charge.AFTER,
                limit.read("replays", Values.keyword(Replays.class), kind.isRate() ? Replays.COUNT : Replays.FREE)
                        == Replays.FREE);
    }

    private Reporting reporting(Kind kind, Period period) {
        String retryAfter = limit.read(
                "retry-after",
                text -> text.toLowerCase(Locale.ROOT),
                period.isMonthly() || kind == Kind.CAPACITY ? "none" : "auto");
        boolean keyword = retryAfter.equals("auto") || retryAfter.equals("none");
        return new Reporting(
                limit.read("order", text -> Values.number(text, Integer.MIN_VALUE, Integer.MAX_VALUE), 0L),
                limit.read(
                        "advertise",
                        Values.keyword(Advertise.class),
                        kind.isRate() ? Advertise.ALWAYS : Advertise.REFUSAL),
                !retryAfter.equals("none"),
                keyword ? null : limit.read("retry-after", LimitReader::retryAfter),
                limit.read("status", Values::status),
                limit.read("code", text -> text),
                limit.read("type", text -> text),
                limit.read("label", text -> text, limit.name()),
                messages());
    }

    private static Duration retryAfter(String text) {
        Values.require(Character.isDigit(text.charAt(0)), "Expected auto, none or a duration such as 30s.");
        return Values.duration(text);
    }

    private Map<String, String> messages() {
        Map<String, String> messages = new HashMap<>();
        limit.read("message", text -> messages.put("", text));
        for (String language : limit.suffixes("message.")) {
            limit.read("message." + language, text -> {
                Values.require(
                        LANGUAGE.matcher(language).matches(),
                        "Expected a name that ends in a language, such as message.es.");
                return messages.put(language.toLowerCase(Locale.ROOT), text);
            });
        }
        return Map.copyOf(messages);
    }

    private enum Charge {
        BEFORE,
        AFTER
    }

    private enum Replays {
        COUNT,
        FREE
    }
}
