package dev.cupo.admin.api;

import dev.cupo.Cupo;
import dev.cupo.Statistics;
import dev.cupo.admin.publish.Annotated;
import dev.cupo.admin.reply.Figures;
import dev.cupo.errors.JsonObject;
import dev.cupo.http.Endpoint;
import dev.cupo.http.Gate;
import dev.cupo.http.Route;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Values;
import dev.cupo.policy.Vocabulary;
import dev.cupo.store.spi.StoreOptions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The limits in force, with what this server has decided under each. */
record LimitEndpoints(Gate gate, Supplier<List<Endpoint>> resources, History history) {

    JsonObject list(Call call) {
        Annotated annotated = new Annotated(resources.get());
        return call.page(gate.policy().routes(), route -> json(route, annotated, call));
    }

    JsonObject one(Call call) {
        return gate.policy().routes().stream()
                .filter(route -> route.limit().name().equals(call.limit()))
                .map(route -> json(route, new Annotated(resources.get()), call))
                .findFirst()
                .orElseThrow(() -> gate.cupo().engine().policy().noSuchLimit(call.limit()));
    }

    private JsonObject json(Route route, Annotated annotated, Call call) {
        Limit limit = route.limit();
        JsonObject json = new JsonObject()
                .with("name", limit.name())
                .with("label", limit.reporting().label())
                .with("mode", Values.word(limit.mode()));
        boolean charted = call.parameter("history")
                .map(text -> Form.parse("history", text, Values::flag))
                .orElse(false);
        return Figures.kind(limit, json)
                .with("quota", Figures.quota(limit.quota().base()))
                .with("quotas", quotas(limit))
                .with("key", limit.scope().key())
                .with("if_missing", Values.word(limit.scope().ifMissing()))
                .with("paths", annotated.paths(route))
                .with("except", annotated.except(route, route.except().stream()))
                .with("ban_seconds", limit.ban().toSeconds())
                .with("overridable", limit.overridable())
                .with("store", StoreOptions.withoutPassword(limit.store()))
                .with("on_failure", Values.word(limit.onFailure()))
                .with("statistics", statistics(gate.cupo().statistics(limit.name())))
                .withOptional("history", charted ? history.of(limit.name()) : null);
    }

    /** A value that clients send may be their secret, even where the policy spells it out. */
    private Map<String, JsonObject> quotas(Limit limit) {
        Cupo cupo = gate.cupo();
        Map<String, JsonObject> quotas = new TreeMap<>();
        limit.quota()
                .byFact()
                .forEach((fact, byValue) -> byValue.forEach((value, quota) -> {
                    boolean secret = !fact.equals(Vocabulary.TIER)
                            && cupo.engine().policy().vocabulary().isClientSent(fact);
                    quotas.computeIfAbsent(fact, absent -> new JsonObject())
                            .with(secret ? cupo.engine().secrets().conceal(value) : value, Figures.quota(quota));
                }));
        return quotas;
    }

    private static JsonObject statistics(Statistics statistics) {
        return Scope.SERVER.mark(new JsonObject()
                .with("allowed", statistics.allowed())
                .with("refused", statistics.refused())
                .with("shadow_refused", statistics.shadowRefused())
                .with("unchecked", statistics.unchecked())
                .with("near_limit", statistics.nearLimit())
                .with("by_address", statistics.byAddress())
                .with("evicted", statistics.evicted()));
    }
}
