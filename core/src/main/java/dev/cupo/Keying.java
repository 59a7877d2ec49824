package dev.cupo;

import dev.cupo.ledger.Keys;
import dev.cupo.limit.Limit;
import dev.cupo.limit.Limit.IfMissing;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Vocabulary;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out whose counter a request belongs to. */
final class Keying {
    private static final Object NO_ADDRESS = Keys.of("unknown");

    private final Fact[] parts;
    private final Fact address;
    private final IfMissing ifMissing;

    Keying(Limit.Scope scope, Policy policy) {
        this.parts = scope.key().stream().map(name -> new Fact(name, policy)).toArray(Fact[]::new);
        this.address = new Fact(Vocabulary.IP, policy);
        this.ifMissing = scope.ifMissing();
    }

    @Nullable
    Fact soleFact() {
        return parts.length == 1 ? parts[0] : null;
    }

    /** The key; an {@link Objection}; or null if the limit skips the request. */
    @Nullable
    Object of(Facts facts) {
        Object key = null;
        for (Fact fact : parts) {
            Object part = fact.readKey(facts);
            if (part == null) {
                return without(fact, facts);
            }
            key = key == null ? part : Keys.join(key, part);
        }
        return key;
    }

    private @Nullable Object without(Fact missing, Facts facts) {
        return switch (ifMissing) {
            case IP -> byAddress(facts);
            case SKIP -> null;
            case REJECT -> new Objection(Standing.Reason.MISSING_FACT, missing.name());
        };
    }

    Object byAddress(Facts facts) {
        return Keys.address(Objects.requireNonNullElse(address.readKey(facts), NO_ADDRESS));
    }
}
