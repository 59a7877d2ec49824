package dev.cupo.http.idempotency;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.errors.Cause;
import dev.cupo.http.Exchange;
import dev.cupo.http.Reply;
import dev.cupo.http.body.BodyException;
import dev.cupo.http.body.RequestBody;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One application's idempotency keys: it claims them in their stores, and keeps its own claims alive. */
public final class Claims {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final Duration ROUND = Duration.ofMillis(100);
    private static final Duration RETRY = Duration.ofSeconds(1);

    /** A key can be freed between the attempt to claim it and the look at who has it. */
    private static final int ATTEMPTS = 3;

    /** They would be untrue of an amended body. */
    private static final List<String> OF_THE_BYTES = List.of("ETag", "Content-Digest", "Repr-Digest", "Content-MD5");

    /** A store, with the claims that this server has in it. */
    private record Location(Records records, Map<String, Claim> claims) {}

    private final Cupo cupo;
    private final Map<String, Location> locations = new ConcurrentHashMap<>();
    private final Set<String> complainedOf = ConcurrentHashMap.newKeySet();

    public Claims(Cupo cupo) {
        this.cupo = cupo;
    }

    /**
     * Opens the stores of these rules. Not for concurrent use.
     *
     * @throws dev.cupo.limit.PolicyException if one cannot be used
     */
    public void prepare(IdempotencyRules rules) {
        for (IdempotencyRule rule : rules.all()) {
            if (!locations.containsKey(rule.store)) {
                Location location = new Location(cupo.engine().records(rule.store), new ConcurrentHashMap<>());
                locations.put(rule.store, location);
                cupo.engine()
                        .background()
                        .every(
                                ROUND,
                                "idempotency",
                                () -> location.claims.values().forEach(Claim::tend));
            }
        }
    }

    /** Judges a request that has been authenticated. */
    public Outcome admit(IdempotencyRule rule, Exchange request, Facts facts, RequestBody body) {
        List<String> lines = request.headerLines(IdempotencyKey.HEADER);
        String key = IdempotencyKey.parse(lines);
        if (key == null) {
            if (!lines.isEmpty() && !rule.ignoresMalformed) {
                return refused(rule, Cause.IDEMPOTENCY_KEY_MALFORMED);
            }
            return rule.required ? refused(rule, Cause.IDEMPOTENCY_KEY_REQUIRED) : new Outcome.Unkeyed();
        }
        String scope = scope(rule, facts);
        if (scope == null) {
            return refused(rule, Cause.IDEMPOTENCY_SCOPE_MISSING);
        }
        try {
            Outcome outcome = claim(
                    rule,
                    rule.keyPrefix + cupo.engine().secrets().conceal(scope + key),
                    cupo.engine().secrets().conceal(Fingerprint.of(request, body)),
                    facts);
            complainedOf.remove(rule.name);
            return outcome;
        } catch (BodyException e) {
            return new Outcome.Refused(e.refusal());
        } catch (StoreException e) {
            if (complainedOf.add(rule.name)) {
                LOG.log(
                        Level.WARNING,
                        "The idempotency rule " + rule.name + " follows its on-failure: " + e.getMessage());
            }
            return rule.allowsOnFailure ? new Outcome.Unkeyed() : refusedForNow(rule, Cause.STORE_FAILURE);
        }
    }

    /** Each value comes after its length, so that no two callers can spell one scope. */
    private static @Nullable String scope(IdempotencyRule rule, Facts facts) {
        StringBuilder scope = new StringBuilder();
        boolean known = false;
        for (String fact : rule.scope) {
            String value = Objects.requireNonNullElse(facts.get(fact), "");
            known |= !value.isEmpty();
            scope.append(value.length()).append(':').append(value);
        }
        return known ? scope.toString() : null;
    }

    private Outcome claim(IdempotencyRule rule, String key, String fingerprint, Facts facts) {
        Location location = Objects.requireNonNull(locations.get(rule.store));
        Claim claim = new Claim(rule, key, fingerprint, location.records, location.claims, cupo.clock());
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            // This server knows its own claims better than a store that may have missed a renewal or the response.
            Claim own = location.claims.get(key);
            if (own == null && claim.take()) {
                return new Outcome.First(claim);
            }
            KeyRecord record = own != null ? own.state() : stored(location.records, key);
            if (record != null) {
                return record.fingerprint().equals(fingerprint)
                        ? repeat(rule, record, facts)
                        : new Outcome.Refused(rule.conflict);
            }
            if (own != null) {
                own.retry();
            }
        }
        return refusedForNow(rule, Cause.IDEMPOTENCY_IN_PROGRESS);
    }

    private @Nullable KeyRecord stored(Records records, String key) {
        byte[] bytes = records.get(key, cupo.clock().millis());
        return bytes == null ? null : KeyRecord.decode(bytes);
    }

    private Outcome repeat(IdempotencyRule rule, KeyRecord record, Facts facts) {
        if (record instanceof KeyRecord.Kept kept) {
            return new Outcome.Replay(amended(kept.response(), rule.hook, facts));
        }
        return record instanceof KeyRecord.Running
                ? refusedForNow(rule, Cause.IDEMPOTENCY_IN_PROGRESS)
                : refused(rule, Cause.IDEMPOTENCY_RESPONSE_NOT_KEPT);
    }

    private static Reply amended(Reply first, @Nullable ReplayHook hook, Facts facts) {
        if (hook == null || first.errorPage() != null) {
            return first;
        }
        Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(first.headers());
        byte[] body = hook.amend(new Reply(first.status(), headers, first.body().clone()), facts);
        if (!Arrays.equals(body, first.body())) {
            OF_THE_BYTES.forEach(headers::remove);
        }
        return new Reply(first.status(), headers, body);
    }

    private static Outcome refused(IdempotencyRule rule, Cause cause) {
        return new Outcome.Refused(rule.refusal(cause).build());
    }

    private Outcome refusedForNow(IdempotencyRule rule, Cause cause) {
        return new Outcome.Refused(rule.refusal(cause)
                .retryAfter(RETRY.toSeconds(), cupo.clock().instant().plus(RETRY))
                .build());
    }
}
