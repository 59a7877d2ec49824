package dev.cupo.http;

import dev.cupo.http.mcp.McpEndpoints;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Vocabulary;
import dev.cupo.store.spi.StoreOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What is worth saying at start-up about a policy that is valid. */
final class Advice {
    private Advice() {}

    static List<String> on(WebPolicy web) {
        Vocabulary vocabulary = web.policy().vocabulary();
        List<Route> routed = web.routes().stream()
                .filter(route -> !route.paths().isEmpty() && route.limit().mode() != Limit.Mode.OFF)
                .toList();
        List<Route> byAddress =
                routed.stream().filter(route -> isByAddress(route.limit())).toList();
        List<String> advice = new ArrayList<>();
        for (Route route : routed) {
            String name = route.limit().name();
            for (String fact : route.limit().scope().key()) {
                if (vocabulary.isClientSent(fact)
                        && byAddress.stream()
                                .noneMatch(
                                        guard -> guard.covers(route, web.mcp().paths()))) {
                    advice.add("The limit " + name + " is keyed by " + fact
                            + ", which a client can invent, and no limit by address covers its paths");
                } else if (vocabulary.supplied().contains(fact) && web.resolver() == null) {
                    advice.add("The limit " + name + " is keyed by " + fact
                            + ", and there is no cupo.resolver to supply it");
                }
            }
        }
        for (Route route : routed) {
            if (web.mcp().isEmpty() && route.paths().stream().anyMatch(pattern -> pattern.tool() != null)) {
                advice.add("The limit " + route.limit().name() + " names a tool, and there is no " + McpEndpoints.PATHS
                        + " on which to find its calls");
            }
        }
        web.routes().forEach(route -> onMessages(route.limit(), advice));
        onSecret(web.policy(), advice);
        return advice;
    }

    /** Only the application's own user can read a folder, and a bearer token is too random to guess. */
    private static void onSecret(Policy policy, List<String> advice) {
        StoreOptions stores = policy.stores();
        if (!stores.secret().equals(stores.namespace())) {
            return;
        }
        for (Limit limit : policy.limits().values()) {
            boolean shared = limit.store().contains("://")
                    || (stores.provider() != null && !limit.store().equals(StoreOptions.MEMORY));
            limit.scope().key().stream()
                    .filter(fact -> shared && policy.vocabulary().isClientSent(fact) && !fact.equals("bearer"))
                    .findFirst()
                    .ifPresent(fact -> advice.add("The limit " + limit.name() + " is keyed by " + fact
                            + ", and whoever reads its store can test guesses at that until cupo.secret is set"));
        }
    }

    private static void onMessages(Limit limit, List<String> advice) {
        Limit.Reporting reporting = limit.reporting();
        Stream.concat(
                        limit.kind().isRate() ? Stream.empty() : Stream.of("{period}"),
                        reporting.sendsRetryAfter() ? Stream.empty() : Stream.of("{retry_after}", "{wait}"))
                .filter(lacking -> reporting.messages().values().stream().anyMatch(text -> text.contains(lacking)))
                .forEach(lacking -> advice.add("A message of the limit " + limit.name() + " has " + lacking
                        + ", which its refusals lack, so the built-in one is sent in its place"));
    }

    private static boolean isByAddress(Limit limit) {
        return limit.mode() == Limit.Mode.ENFORCE && limit.scope().key().equals(List.of(Vocabulary.IP));
    }
}
