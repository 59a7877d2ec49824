package dev.cupo.admin.api;

import dev.cupo.AuditEntry;
import dev.cupo.Counter;
import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Standing;
import dev.cupo.admin.reply.Figures;
import dev.cupo.admin.reply.Problem;
import dev.cupo.errors.JsonObject;
import dev.cupo.ledger.Keys;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Values;
import dev.cupo.policy.Vocabulary;
import dev.cupo.store.KeyUsage;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Keys: who uses a limit, who is refused, and setting one of them free. */
final class KeyEndpoints {
    private static final int DEEPEST_RANK = 10_000;

    /** Banned keys come first, since a ban can outlast the usage that led to it. */
    private static final Comparator<KeyUsage> LIGHTEST_FIRST = Comparator.<KeyUsage, Boolean>comparing(
                    usage -> !usage.ban().isZero())
            .thenComparingLong(KeyUsage::used)
            .thenComparing(KeyUsage::key, Comparator.reverseOrder());

    private final Cupo cupo;
    private final Refused refused;

    KeyEndpoints(Cupo cupo, Refused refused) {
        this.cupo = cupo;
        this.refused = refused;
    }

    JsonObject usage(String name, Map<String, String> facts) {
        Limit limit = cupo.engine().policy().limit(name);
        Standing standing = counter(limit, facts).standing();
        JsonObject json = Figures.usage(standing, key(limit, standing.key())).with("refusing", !standing.passed());
        return (standing.unchecked() ? Scope.SERVER : Scope.of(limit.store())).mark(json);
    }

    private Counter counter(Limit limit, Map<String, String> written) {
        Map<String, String> facts = new HashMap<>();
        written.forEach(
                (fact, value) -> facts.put(cupo.engine().policy().vocabulary().fact(fact), value));
        return cupo.counter(limit.name(), Facts.of(facts));
    }

    JsonObject heaviest(Call call) {
        Limit limit = cupo.engine().policy().limit(call.limit());
        long reach = call.reach();
        Values.require(reach <= DEEPEST_RANK, "Only the " + DEEPEST_RANK + " heaviest keys can be listed.");
        Queue<KeyUsage> heaviest = new PriorityQueue<>(LIGHTEST_FIRST);
        long[] total = {0};
        cupo.scan(limit.name(), usage -> {
            total[0]++;
            heaviest.add(usage);
            if (heaviest.size() > reach) {
                heaviest.remove();
            }
        });
        List<KeyUsage> ranked =
                heaviest.stream().sorted(LIGHTEST_FIRST.reversed()).toList();
        return Scope.of(limit.store())
                .mark(call.page(
                        ranked,
                        total[0],
                        usage -> key(limit, usage.key())
                                .with("used", usage.used())
                                .with(
                                        "banned_until",
                                        usage.ban().isZero()
                                                ? null
                                                : cupo.clock().instant().plus(usage.ban()))));
    }

    JsonObject refused(Call call, boolean enforced) {
        Policy policy = cupo.engine().policy();
        Predicate<String> asked = call.parameter("limit")
                .<Predicate<String>>map(name -> policy.limit(name).name()::equals)
                .orElse(policy.limits()::containsKey);
        List<Ranking.Place> places = refused.places(enforced).stream()
                .filter(place -> asked.test(place.limit()))
                .toList();
        return Scope.SERVER.mark(call.page(
                places,
                place -> key(policy.limit(place.limit()), place.key())
                        .with("refusals", place.refusals())
                        .with("quota", Figures.quota(place.quota()))
                        .with("last_at", Instant.ofEpochMilli(place.lastAt()))));
    }

    /** The trail is written first, so that no change is missing from it. */
    JsonObject amend(Call call, AuditEntry.Action action, Consumer<Counter> amendment) {
        Limit limit = cupo.engine().policy().limit(call.limit());
        Form form = call.form("facts", "key", "who", "why");
        Counter counter =
                form.optional("key").map(key -> listed(limit, key)).orElseGet(() -> counter(limit, form.facts()));
        String subject = facts(limit, counter.key())
                .map(facts -> facts.entrySet().stream()
                        .map(fact -> fact.getKey() + "=" + fact.getValue())
                        .collect(Collectors.joining(", ")))
                .orElse(counter.key());
        cupo.audit(action, limit.name(), subject, call.who(form), form.required("why"));
        amendment.accept(counter);
        return key(limit, counter.key());
    }

    private Counter listed(Limit limit, String key) {
        return facts(limit, key)
                .map(facts -> cupo.counter(limit.name(), Facts.of(facts)))
                .or(() -> refused.counter(limit.name(), key))
                .orElseThrow(() -> new Problem(
                        404,
                        "This server has not lately refused that key under the policy in force. Name it by its facts: "
                                + limit.scope().key()));
    }

    private JsonObject key(Limit limit, String key) {
        return new JsonObject()
                .with("limit", limit.name())
                .with("key", key)
                .with("facts", facts(limit, key).orElse(null));
    }

    /** The facts that a stored key was made of; empty if it is an HMAC or a digest. */
    private Optional<Map<String, String>> facts(Limit limit, String key) {
        List<String> names =
                Keys.isAddressText(key) ? List.of(Vocabulary.IP) : limit.scope().key();
        List<String> values = Keys.values(key);
        if (key.isEmpty()
                || values.size() != names.size()
                || names.stream().anyMatch(cupo.engine().policy().vocabulary()::isClientSent)) {
            return Optional.empty();
        }
        Map<String, String> facts = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            facts.put(names.get(i), values.get(i));
        }
        return Optional.of(facts);
    }
}
