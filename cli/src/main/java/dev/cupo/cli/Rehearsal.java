package dev.cupo.cli;

import dev.cupo.Cupo;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.store.spi.StoreOptions;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Engines that run a policy in this process alone, whatever stores it names. */
final class Rehearsal {
    private Rehearsal() {}

    static Cupo of(Policy policy, InstantSource clock) {
        return start(policy, clock, limit -> copy(limit, limit.kind(), limit.quota(), limit.floor()));
    }

    /** One that refuses nothing, so that usage shows demand. A bucket with no bound never fills, so it slides. */
    static Cupo unlimited(Policy policy, InstantSource clock) {
        Limit.Figure unlimited = new Limit.Figure(Terms.UNLIMITED, Map.of());
        return start(
                policy,
                clock,
                limit -> copy(limit, limit.kind() == Kind.SMOOTH ? Kind.SLIDING : limit.kind(), unlimited, null));
    }

    private static Cupo start(Policy policy, InstantSource clock, UnaryOperator<Limit> change) {
        Map<String, Limit> limits = new LinkedHashMap<>(policy.limits());
        limits.replaceAll((name, limit) -> change.apply(limit));
        StoreOptions stores = policy.stores();
        StoreOptions inMemory = new StoreOptions(
                StoreOptions.MEMORY, stores.namespace(), stores.secret(), null, null, null, null, stores.timeout());
        return Cupo.builder()
                .clock(clock)
                .build(new Policy(limits, policy.vocabulary(), inMemory, policy.ipv6Prefix(), false));
    }

    private static Limit copy(Limit limit, Kind kind, Limit.Figure quota, Limit.@Nullable Floor floor) {
        return new Limit(
                limit.name(),
                kind,
                quota,
                limit.period(),
                limit.zone(),
                limit.burst(),
                limit.lease(),
                limit.usedFrom(),
                limit.overridable(),
                floor,
                limit.scope(),
                limit.counting(),
                limit.mode(),
                limit.ban(),
                limit.onFailure(),
                StoreOptions.MEMORY,
                limit.reporting());
    }
}
