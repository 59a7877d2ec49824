package dev.cupo.admin.api;

import dev.cupo.Cupo;
import dev.cupo.errors.JsonObject;
import dev.cupo.http.Gate;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.store.StoreStatistics;
import dev.cupo.store.spi.StoreOptions;
import java.util.List;
import java.util.stream.Stream;

/** How the stores answer this server, and what else the console needs to know of it. It does no I/O. */
record Health(Gate gate) {

    JsonObject report(Call call) {
        Cupo cupo = gate.cupo();
        Policy policy = cupo.engine().policy();
        List<JsonObject> stores = Stream.concat(
                        Stream.of(policy.stores().location()),
                        policy.limits().values().stream().map(Limit::store))
                .map(StoreOptions::withoutPassword)
                .distinct()
                .map(this::store)
                .toList();
        return Scope.SERVER.mark(new JsonObject()
                .with("status", cupo.failingStores().isEmpty() ? "up" : "degraded")
                .with("server", call.server())
                .with("namespace", policy.stores().namespace())
                .with("now", cupo.clock().instant())
                .with("user", call.operator().name())
                .with("counting", policy.metrics())
                .with("facts", policy.vocabulary().plainNames())
                .with("stores", stores)
                .with("advice", gate.policy().advice()));
    }

    private JsonObject store(String name) {
        JsonObject json = Scope.of(name)
                .mark(new JsonObject().with("name", name))
                .with("status", gate.cupo().failingStores().contains(name) ? "down" : "up");
        StoreStatistics calls = gate.cupo().storeStatistics().get(name);
        return calls == null
                ? json
                : json.with("calls", calls.calls())
                        .with("failures", calls.failures())
                        .with("outages", calls.outages())
                        .with("mean_millis", calls.totalTime().toNanos() / 1e6 / Math.max(1, calls.calls()))
                        .with("longest_millis", calls.longestTime().toNanos() / 1e6);
    }
}
