package dev.cupo.http;

import dev.cupo.http.route.PathPattern;
import dev.cupo.policy.Limit;
import dev.cupo.policy.Values;
import java.util.List;

/**
 * A limit with its path patterns.
 *
 * @param free the requests that are shown the limit, but neither charged nor refused by it
 */
public record Route(Limit limit, List<PathPattern> paths, List<PathPattern> except, List<PathPattern> free) {

    /** Parses a list of patterns, of which {@code none} is the empty one. */
    static List<PathPattern> patterns(String text) {
        return text.equalsIgnoreCase("none")
                ? List.of()
                : Values.list(text).stream().map(PathPattern::parse).toList();
    }

    boolean covers(Route other) {
        return other.paths.stream().allMatch(pattern -> paths.stream().anyMatch(own -> own.covers(pattern)));
    }

    boolean hasVariable(String name) {
        return paths.stream().anyMatch(pattern -> pattern.variables().contains(name));
    }
}
