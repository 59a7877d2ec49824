package dev.cupo.admin.publish;

import dev.cupo.admin.reply.Figures;
import dev.cupo.admin.reply.Replies;
import dev.cupo.errors.JsonObject;
import dev.cupo.http.Reply;
import dev.cupo.limit.Limit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The published limits, for programs. */
public final class LimitsJson {
    private LimitsJson() {}

    public static Reply of(Brochure brochure) {
        Words words = brochure.words();
        JsonObject json = new JsonObject()
                .with("title", brochure.title())
                .with("language", words.language())
                .with(
                        "limits",
                        brochure.listings().stream()
                                .map(listing -> limit(listing, words))
                                .toList())
                .with("headers", brochure.headers());
        return Replies.with(
                Replies.json(200, json.toJson()),
                Map.of("Content-Language", words.language(), "Access-Control-Allow-Origin", "*"));
    }

    public static JsonObject limit(Listing listing, Words words) {
        Limit limit = listing.limit();
        Map<String, JsonObject> quotas = new LinkedHashMap<>();
        listing.quotas()
                .forEach((fact, byValue) -> byValue.forEach((value, quota) ->
                        quotas.computeIfAbsent(fact, absent -> new JsonObject()).with(value, Figures.quota(quota))));
        Map<String, List<String>> when = new LinkedHashMap<>();
        limit.scope().when().forEach(condition -> when.put(condition.fact(), condition.values()));
        Long base = listing.quota();
        return Figures.kind(limit, new JsonObject().with("name", listing.label()))
                .with("quota", base == null ? null : Figures.quota(base))
                .with("quotas", quotas)
                .withOptional("when", when.isEmpty() ? null : when)
                .withOptional("burst", limit.burst())
                .with("per", limit.scope().key())
                .with("routes", listing.routes())
                .with("except", listing.except())
                .with("status", listing.refusal().status())
                .with("code", listing.code())
                .with("retry_after", limit.reporting().sendsRetryAfter())
                .with("description", new Wording(listing, words).rules());
    }
}
