package dev.cupo.admin.publish;

import dev.cupo.http.Endpoint;
import dev.cupo.http.Route;
import dev.cupo.http.route.PathPattern;
import java.util.List;
import java.util.stream.Stream;

/** The routes that annotations give to limits, written as {@code paths} are. */
public final class Annotated {
    private final List<Endpoint> endpoints;

    /** Whether it is known where each resource is, as it is not among several applications. */
    private final boolean placed;

    public Annotated(List<Endpoint> endpoints) {
        this.endpoints = endpoints;
        this.placed = endpoints.stream().map(Endpoint::mount).distinct().count() == 1;
    }

    /** A limit's own patterns, and the resource methods that it is on. */
    public List<String> paths(Route route) {
        return join(route.paths().stream(), routes(route.limit().name()));
    }

    /** These patterns, and the resource methods that lift the limit. An annotation lifts nothing that paths apply. */
    public List<String> except(Route route, Stream<PathPattern> patterns) {
        return join(patterns, route.paths().isEmpty() ? lifting(route.limit().name()) : Stream.empty());
    }

    private static List<String> join(Stream<PathPattern> patterns, Stream<String> more) {
        return Stream.concat(patterns.map(PathPattern::toString), more)
                .distinct()
                .toList();
    }

    private Stream<String> routes(String limit) {
        return endpoints.stream()
                .filter(endpoint -> endpoint.limits().contains(limit))
                .map(endpoint -> endpoint.ofApplication().contains(limit) ? endpoint.mount() + "/*" : route(endpoint));
    }

    /** The resource methods that lift a limit of their whole application. */
    private Stream<String> lifting(String limit) {
        return endpoints.stream()
                .filter(endpoint -> endpoint.ofApplication().contains(limit)
                        && !endpoint.limits().contains(limit))
                .map(this::route);
    }

    private String route(Endpoint endpoint) {
        String path = (placed ? endpoint.mount() : "…") + endpoint.path();
        return endpoint.method() + " " + (path.isEmpty() ? "/" : path);
    }
}
