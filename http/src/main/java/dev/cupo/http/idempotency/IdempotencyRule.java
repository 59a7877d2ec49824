package dev.cupo.http.idempotency;

import dev.cupo.errors.Cause;
import dev.cupo.errors.Refusal;
import dev.cupo.http.Components;
import dev.cupo.http.body.Bound;
import dev.cupo.limit.OnFailure;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Values;
import java.time.Duration;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The properties of one {@code cupo.idempotency.<name>}, its paths apart. */
public final class IdempotencyRule {
    private static final Duration SHORTEST_LEASE = Duration.ofSeconds(1);

    private enum Malformed {
        REJECT,
        IGNORE
    }

    final String name;
    final String keyPrefix;
    final List<String> scope;
    final boolean required;
    final boolean ignoresMalformed;
    final IntPredicate remembers;
    final Duration ttl;
    final Duration lease;
    final int maxResponse;
    final Refusal conflict;
    final boolean allowsOnFailure;
    final String store;
    final @Nullable ReplayHook hook;

    IdempotencyRule(String name, String prefix, Settings settings, Policy policy, Components components) {
        this.name = name;
        keyPrefix = "idempotency:" + name + ":";
        scope = settings.read(prefix + "scope", policy.vocabulary()::facts, List.of("principal"));
        required = settings.read(prefix + "required", Values::flag, false);
        ignoresMalformed = settings.read(prefix + "malformed", Values.keyword(Malformed.class)) == Malformed.IGNORE;
        remembers = settings.read(prefix + "remember", IdempotencyRule::statuses, statuses("2xx"));
        ttl = settings.read(prefix + "ttl", Values::duration, Duration.ofHours(24));
        lease = settings.read(prefix + "lease", IdempotencyRule::lease, Duration.ofSeconds(30));
        maxResponse = settings.read(prefix + "max-response", Bound::parseBuffer, 1 << 20);
        conflict = refusal(Cause.IDEMPOTENCY_KEY_REUSED)
                .status(settings.read(
                        prefix + "conflict.status", Values::status, Cause.IDEMPOTENCY_KEY_REUSED.status()))
                .code(settings.text(prefix + "conflict.code"))
                .build();
        allowsOnFailure =
                settings.read(prefix + "on-failure", Values.keyword(List.of(OnFailure.REFUSE, OnFailure.ALLOW)))
                        == OnFailure.ALLOW;
        store = policy.readStore(settings, prefix + "store");
        hook = components.chosen(settings, prefix + "hook", ReplayHook.class);
    }

    private static IntPredicate statuses(String text) {
        return text.equalsIgnoreCase("all") ? status -> true : Values.statuses(text, "all")::contains;
    }

    private static Duration lease(String text) {
        Duration lease = Values.duration(text);
        Values.require(lease.compareTo(SHORTEST_LEASE) >= 0, "Expected 1s or more, so that it can be renewed in time.");
        return lease;
    }

    /** Whether the rule has anything to say of a request with or without a key. */
    public boolean concerns(boolean hasKey) {
        return hasKey || required;
    }

    Refusal.Builder refusal(Cause cause) {
        return Refusal.builder(cause, name);
    }
}
