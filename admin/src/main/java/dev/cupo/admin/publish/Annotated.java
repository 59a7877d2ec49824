package dev.cupo.admin.publish;

import dev.cupo.http.Endpoint;
import java.util.List;
import java.util.stream.Stream;

/** The routes that annotations give to limits, written as {@code paths} are. */
final class Annotated {
    private final List<Endpoint> endpoints;

    /** Whether it is known where each resource is, as it is not among several applications. */
    private final boolean placed;

    Annotated(List<Endpoint> endpoints) {
        this.endpoints = endpoints;
        this.placed = endpoints.stream().map(Endpoint::mount).distinct().count() == 1;
    }

    Stream<String> routes(String limit) {
        return endpoints.stream()
                .filter(endpoint -> endpoint.limits().contains(limit))
                .map(endpoint -> endpoint.ofApplication().contains(limit) ? endpoint.mount() + "/*" : route(endpoint));
    }

    /** The resource methods that lift a limit of their whole application. */
    Stream<String> except(String limit) {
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
