package dev.cupo.http;

import dev.cupo.Standing;
import dev.cupo.Verdict;
import dev.cupo.limit.Limit;
import dev.cupo.limit.Limit.Advertise;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses which limits a response speaks of, and writes them in each configured style. */
final class RateHeaders {
    private static final Comparator<Reading> FEWEST_LEFT = Comparator.comparingLong(Reading::remaining)
            .thenComparing(reading -> reading.standing().limit(), Limit.REPORTING_ORDER);

    private enum Reset {
        ALWAYS,
        REFUSAL
    }

    private final List<HeaderStyle> styles;
    private final List<String> names;
    private final Reset reset;

    private RateHeaders(List<HeaderStyle> styles, Reset reset) {
        this.styles = styles;
        this.names = styles.stream().flatMap(style -> style.names().stream()).toList();
        this.reset = reset;
    }

    static RateHeaders read(Settings settings) {
        return new RateHeaders(
                settings.read("cupo.headers", RateHeaders::styles, List.of(HeaderStyle.X_RATELIMIT)),
                settings.read("cupo.headers.reset", Values.keyword(Reset.class), Reset.ALWAYS));
    }

    private static List<HeaderStyle> styles(String text) {
        List<HeaderStyle> styles = Values.list(text).stream()
                .map(Values.keyword(HeaderStyle.class))
                .distinct()
                .toList();
        Values.require(
                styles.size() == 1 || !styles.contains(HeaderStyle.NONE), "With none there can be no other style.");
        Values.require(
                styles.stream().map(HeaderStyle::names).distinct().count() == styles.size(),
                "Two of these styles give the same headers different meanings. Keep one.");
        return styles;
    }

    List<String> names() {
        return names;
    }

    Map<String, String> stylesByName() {
        Map<String, String> byName = new LinkedHashMap<>();
        styles.forEach(style -> style.names().forEach(name -> byName.put(name, Values.word(style))));
        return byName;
    }

    void remove(Exchange exchange) {
        exchange.removeHeaders(names);
    }

    void write(Exchange exchange, List<Standing> standings, @Nullable Verdict refusal, int status) {
        if (standings.isEmpty() && refusal == null) {
            return;
        }
        List<Reading> readings = refusal == null ? new ArrayList<>(standings.size()) : readings(refusal);
        int reported = refusal != null && isShown(refusal.reported()) ? 1 : 0;
        for (Standing standing : standings) {
            if (standing.enforced()
                    && standing.metered()
                    && standing.limit().reporting().advertise() == Advertise.ALWAYS) {
                long remaining = refusal == null ? standing.remainingAfter(status) : standing.remaining();
                long resetAt = refusal == null && reset == Reset.REFUSAL ? Reading.NO_RESET : resetAt(standing);
                readings.add(new Reading(standing, remaining, resetAt, latest(standings, refusal)));
            }
        }
        if (readings.size() > 1) {
            readings.subList(reported, readings.size()).sort(FEWEST_LEFT);
        }
        for (int i = 0; !readings.isEmpty() && i < styles.size(); i++) {
            styles.get(i).write(exchange, readings);
        }
    }

    /** The limits that refuse. The reported one comes first, and its reset is the moment of {@code Retry-After}. */
    private static List<Reading> readings(Verdict refusal) {
        long now = refusal.reported().decidedAt();
        List<Reading> readings = new ArrayList<>();
        for (Standing standing : refusal.violated()) {
            if (isShown(standing)) {
                Optional<Duration> retry =
                        standing.equals(refusal.reported()) ? refusal.retryAfter() : Optional.empty();
                long resetAt =
                        retry.map(wait -> now + Math.max(1, wait.toMillis())).orElseGet(() -> resetAt(standing));
                readings.add(new Reading(standing, 0, resetAt, now));
            }
        }
        return readings;
    }

    private static boolean isShown(Standing refusing) {
        return refusing.metered() && refusing.limit().reporting().advertise() != Advertise.NEVER;
    }

    private static long resetAt(Standing standing) {
        Instant resetAt = standing.resetAt().orElse(null);
        return resetAt == null ? Reading.NO_RESET : resetAt.toEpochMilli();
    }

    /** The time of the latest decision, which serves as "now" without another reading of the clock. */
    private static long latest(List<Standing> standings, @Nullable Verdict refusal) {
        return (refusal != null ? refusal.reported() : standings.get(standings.size() - 1)).decidedAt();
    }
}
