package dev.cupo.openapi;

import dev.cupo.http.Endpoint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Finds the resource methods behind an operation, which an OpenAPI document does not name. */
final class Resources {
    private static final Pattern VARIABLE = Pattern.compile("\\{(?:[^{}]|\\{[^{}]*+})*+}");

    /**
     * An operation, as the application has it.
     *
     * @param path within the context
     * @param annotated the limits that annotations apply to it
     */
    record Found(String path, Set<String> annotated) {}

    private final Map<String, Found> operations = new HashMap<>();

    /** Generators write a path from the context's root, the server's or the JAX-RS application's, tried in that order. */
    Resources(String contextPath, List<Endpoint> endpoints) {
        add(endpoints, Endpoint::mount);
        add(endpoints, endpoint -> contextPath + endpoint.mount());
        add(endpoints, endpoint -> "");
    }

    private void add(List<Endpoint> endpoints, Function<Endpoint, String> prefix) {
        Map<String, Found> added = new HashMap<>();
        for (Endpoint endpoint : endpoints) {
            String path = shape(endpoint.mount() + endpoint.path());
            Found found = added.computeIfAbsent(
                    endpoint.method() + " " + shape(prefix.apply(endpoint) + endpoint.path()),
                    absent -> new Found(path, new HashSet<>()));
            // Several methods answer one operation if they differ in their media types.
            if (found.path.equals(path)) {
                found.annotated.addAll(endpoint.limits());
            }
        }
        added.forEach(operations::putIfAbsent);
    }

    Found find(String httpMethod, String documented) {
        String shape = shape(documented);
        return Objects.requireNonNullElse(operations.get(httpMethod + " " + shape), new Found(shape, Set.of()));
    }

    /** A template in one spelling, whoever wrote it: <code>/docs/{}</code>, and nothing for the root. */
    private static String shape(String template) {
        return (VARIABLE.matcher("/" + template).replaceAll("{}") + "/")
                .replaceAll("/+", "/")
                .replaceFirst("/$", "");
    }
}
