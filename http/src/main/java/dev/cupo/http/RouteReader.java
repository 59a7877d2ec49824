package dev.cupo.http;

import dev.cupo.errors.ErrorBodies;
import dev.cupo.http.route.PathPattern;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Declaration;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import java.util.ArrayList;
import java.util.List;

/** Reads and checks what only a web application makes of a limit: its paths and its messages. */
final class RouteReader {
    private static final String PATH_FACT = "path:";

    private RouteReader() {}

    static List<Route> read(Settings settings, Policy policy, Deployment deployment) {
        List<Route> routes = new ArrayList<>();
        for (Declaration declared : Declaration.all(settings)) {
            if (!declared.has("paths")) {
                declared.fault(
                        "paths",
                        "It is missing. Write patterns such as /api/*, or none if only an annotation or code applies the limit.");
            }
            Route route = new Route(
                    policy.limit(declared.name()),
                    declared.read("paths", PathPattern::parseAll, List.of()),
                    declared.read("except", PathPattern::parseAll, List.of()),
                    declared.read("free", PathPattern::parseAll, List.of()));
            checkMessages(declared, route.limit());
            if (!route.paths().isEmpty() && !deployment.hasResources()) {
                checkVariables(declared, route);
            }
            routes.add(route);
        }
        return routes;
    }

    private static void checkMessages(Declaration declared, Limit limit) {
        limit.reporting()
                .messages()
                .forEach((language, message) -> ErrorBodies.unknownPlaceholder(message)
                        .ifPresent(unknown -> declared.fault(
                                language.isEmpty() ? "message" : "message." + language,
                                "There is no placeholder {" + unknown
                                        + "}. Expected {quota}, {period}, {retry_after}, {wait} or {label}.")));
    }

    private static void checkVariables(Declaration declared, Route route) {
        for (String fact : route.limit().scope().key()) {
            if (fact.startsWith(PATH_FACT) && !route.hasVariable(fact.substring(PATH_FACT.length()))) {
                declared.fault(
                        "key",
                        "No pattern of " + declared.property("paths") + " has {" + fact.substring(PATH_FACT.length())
                                + "}.");
            }
        }
    }
}
