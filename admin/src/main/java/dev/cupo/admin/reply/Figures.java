package dev.cupo.admin.reply;

import dev.cupo.Standing;
import dev.cupo.errors.JsonObject;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Limit;
import dev.cupo.limit.Period;
import dev.cupo.policy.Values;

/** How limits and usage are written in JSON, the same for administrators and for callers. */
public final class Figures {
    private Figures() {}

    /** A number, or {@code "unlimited"}. */
    public static Object quota(long units) {
        return units > Terms.MAX_QUOTA ? "unlimited" : units;
    }

    /** Adds a limit's kind and, for a rate, its window and period. */
    public static JsonObject kind(Limit limit, JsonObject json) {
        if (!limit.kind().isRate()) {
            return json.with("kind", Values.word(limit.kind()));
        }
        Period period = limit.period();
        return json.with("kind", "rate")
                .with("window", Values.word(limit.kind()))
                .with(
                        "period",
                        new JsonObject()
                                .with("count", period.count())
                                .with("unit", Values.word(period.unit()).replaceFirst("s$", ""))
                                .withOptional("seconds", period.isMonthly() ? null : period.millis() / 1000));
    }

    /** Adds a caller's quota and usage. What the store could not tell is null. */
    public static JsonObject usage(Standing standing, JsonObject json) {
        boolean known = !standing.unchecked() || standing.metered();
        long used = standing.used();
        boolean returns = standing.metered() && (used > 0 || !standing.passed());
        return json.with("quota", quota(standing.quota()))
                .with("used", known ? used : null)
                .with("remaining", known ? quota(standing.remaining()) : null)
                .with("reset_at", returns ? standing.resetAt().orElse(null) : null);
    }
}
