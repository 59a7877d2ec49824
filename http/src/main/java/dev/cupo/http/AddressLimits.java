package dev.cupo.http;

import dev.cupo.limit.Condition;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Vocabulary;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The limits that can be decided before anybody is authenticated: those keyed by address, which need nothing but the
 * request's head.
 */
final class AddressLimits {
    private static final Set<String> IN_THE_HEAD =
            Set.of(Vocabulary.IP, Vocabulary.METHOD, Vocabulary.GLOBAL, "bearer", "header:", "query:", "cookie:");

    private AddressLimits() {}

    /** Their names. Where there can be replays, one that leaves them free must wait for the idempotency claim. */
    static Set<String> among(List<Route> routes, Vocabulary vocabulary, boolean hasReplays) {
        return routes.stream()
                .filter(route -> Stream.concat(route.except().stream(), route.free().stream())
                        .allMatch(exemption -> exemption.tool() == null))
                .map(Route::limit)
                .filter(limit -> limit.scope().key().contains(Vocabulary.IP))
                .filter(limit -> !(hasReplays && limit.counting().replaysFree()))
                .filter(limit -> factsOf(limit).allMatch(fact -> isInTheHead(fact, vocabulary)))
                .map(Limit::name)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Stream<String> factsOf(Limit limit) {
        Limit.Scope scope = limit.scope();
        return Stream.of(
                        scope.key().stream(),
                        scope.when().stream().map(Condition::fact),
                        scope.unless().stream().map(Condition::fact),
                        limit.quota().byFact().keySet().stream(),
                        Stream.ofNullable(limit.floor()).map(Limit.Floor::key),
                        Stream.ofNullable(limit.counting().costFact()),
                        Stream.ofNullable(limit.usedFrom()))
                .flatMap(Function.identity());
    }

    private static boolean isInTheHead(String fact, Vocabulary vocabulary) {
        List<String> sources = vocabulary.sources(fact);
        int colon = fact.indexOf(':');
        return sources.isEmpty()
                ? IN_THE_HEAD.contains(colon < 0 ? fact : fact.substring(0, colon + 1))
                : sources.stream().allMatch(source -> isInTheHead(source, vocabulary));
    }
}
