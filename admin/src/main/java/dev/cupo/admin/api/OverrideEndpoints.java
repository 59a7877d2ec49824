package dev.cupo.admin.api;

import dev.cupo.Cupo;
import dev.cupo.QuotaOverride;
import dev.cupo.admin.reply.Figures;
import dev.cupo.admin.reply.Problem;
import dev.cupo.errors.JsonObject;
import dev.cupo.ledger.Terms;
import dev.cupo.policy.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;

/** Overrides, and the trail of every change. */
record OverrideEndpoints(Cupo cupo) {

    JsonObject list(Call call) {
        return scope().mark(call.page(
                cupo.overrides(),
                override -> new JsonObject()
                        .with("limit", override.limit())
                        .with("fact", override.fact())
                        .with("value", override.value())
                        .with("quota", Figures.quota(override.quota()))
                        .with("who", override.who())
                        .with("why", override.why())
                        .with("until", override.until())));
    }

    JsonObject set(Call call) {
        Form form = call.form("limit", "fact", "value", "quota", "who", "why", "until");
        long quota = Form.parse("quota", form.required("quota"), Values::quota);
        cupo.setOverride(new QuotaOverride(
                form.required("limit").strip(),
                form.required("fact").strip(),
                form.required("value").strip(),
                quota == Terms.UNLIMITED ? QuotaOverride.UNLIMITED : quota,
                call.who(form),
                form.required("why"),
                form.optional("until")
                        .map(text -> Form.parse("until", text, this::end))
                        .orElse(null)));
        return list(call);
    }

    private Instant end(String text) {
        try {
            return text.contains("-")
                    ? OffsetDateTime.parse(text).toInstant()
                    : cupo.clock().instant().plus(Values.duration(text));
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Expected a time such as 2030-01-31T18:00:00Z, or a duration such as 24h.", e);
        }
    }

    JsonObject remove(Call call) {
        Form form = call.form("limit", "fact", "value", "who", "why");
        if (!cupo.removeOverride(
                form.required("limit").strip(),
                form.required("fact").strip(),
                form.required("value").strip(),
                call.who(form),
                form.required("why"))) {
            throw new Problem(404, "There is no such override.");
        }
        return list(call);
    }

    JsonObject audit(Call call) {
        return scope().mark(call.page(
                cupo.auditTrail(),
                entry -> new JsonObject()
                        .with("at", entry.at())
                        .with("action", Values.word(entry.action()))
                        .with("limit", entry.limit())
                        .with("subject", entry.subject())
                        .with("detail", entry.detail())
                        .with("who", entry.who())
                        .with("why", entry.why())));
    }

    private Scope scope() {
        return Scope.of(cupo.engine().policy().stores().location());
    }
}
