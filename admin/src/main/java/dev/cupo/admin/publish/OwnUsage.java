package dev.cupo.admin.publish;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Standing;
import dev.cupo.admin.reply.Figures;
import dev.cupo.errors.JsonObject;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Vocabulary;
import java.util.List;
import java.util.Locale;

/** A caller's own quotas and usage. */
public final class OwnUsage {
    /** These say what a request is about, not who sends it. Whoever names a value would read its usage. */
    private static final List<String> OF_ONE_REQUEST = List.of("path:", "query:", "form:", "argument:");

    private OwnUsage() {}

    public static JsonObject of(Cupo cupo, PublishOptions options, Facts facts) {
        Vocabulary vocabulary = cupo.engine().policy().vocabulary();
        List<JsonObject> limits = cupo.limits().values().stream()
                .filter(limit -> options.discloses(limit) && isCallers(limit, vocabulary))
                .sorted(Limit.REPORTING_ORDER)
                .flatMap(limit -> cupo.peek(limit.name(), asItApplies(limit, facts)).stream())
                .filter(standing -> standing.fact().isEmpty())
                .map(OwnUsage::json)
                .toList();
        return new JsonObject()
                .withOptional(
                        "plan", vocabulary.plainNames().contains(Vocabulary.TIER) ? facts.get(Vocabulary.TIER) : null)
                .with("limits", limits);
    }

    private static boolean isCallers(Limit limit, Vocabulary vocabulary) {
        List<String> key = limit.scope().key();
        return limit.reporting().advertise() != Limit.Advertise.NEVER
                && !key.equals(List.of(Vocabulary.GLOBAL))
                && key.stream().noneMatch(fact -> isOfOneRequest(fact, vocabulary));
    }

    private static boolean isOfOneRequest(String fact, Vocabulary vocabulary) {
        List<String> sources = vocabulary.sources(fact);
        return sources.isEmpty()
                ? fact.equals(Vocabulary.METHOD)
                        || fact.equals("tool")
                        || OF_ONE_REQUEST.stream().anyMatch(fact::startsWith)
                : sources.stream().allMatch(source -> isOfOneRequest(source, vocabulary));
    }

    /** The method of this request says nothing of those that the limit is for. */
    private static Facts asItApplies(Limit limit, Facts facts) {
        String method = limit.scope().when().stream()
                .filter(when -> when.fact().equals(Vocabulary.METHOD))
                .map(when -> when.values().get(0).toUpperCase(Locale.ROOT))
                .findFirst()
                .orElse(null);
        return facts.with(Vocabulary.METHOD, method);
    }

    private static JsonObject json(Standing standing) {
        Limit limit = standing.limit();
        JsonObject json = new JsonObject().with("name", limit.reporting().label());
        return Figures.usage(standing, Figures.kind(limit, json));
    }
}
