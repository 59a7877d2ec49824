package dev.cupo.http;

import dev.cupo.http.route.PathPattern;
import dev.cupo.policy.Limit;
import java.util.List;

/**
 * A limit with its path patterns.
 *
 * @param free the requests that are shown the limit, but neither charged nor refused by it
 */
public record Route(Limit limit, List<PathPattern> paths, List<PathPattern> except, List<PathPattern> free) {

    boolean covers(Route other) {
        return other.paths.stream().allMatch(pattern -> paths.stream().anyMatch(own -> own.covers(pattern)));
    }

    boolean hasVariable(String name) {
        return paths.stream().anyMatch(pattern -> pattern.variables().contains(name));
    }
}
