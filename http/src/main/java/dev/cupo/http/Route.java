package dev.cupo.http;

import dev.cupo.http.route.PathPattern;
import dev.cupo.limit.Limit;
import java.util.List;

/**
 * A limit with its path patterns.
 *
 * @param free the requests that are shown the limit, but neither charged nor refused by it
 */
public record Route(Limit limit, List<PathPattern> paths, List<PathPattern> except, List<PathPattern> free) {

    /** Whether this matches all that the other does. A tool is matched by whatever matches all its endpoints. */
    boolean covers(Route other, List<PathPattern> mcpEndpoints) {
        boolean coversTools = !mcpEndpoints.isEmpty() && mcpEndpoints.stream().allMatch(this::covers);
        return other.paths.stream().allMatch(pattern -> covers(pattern) || (coversTools && pattern.tool() != null));
    }

    private boolean covers(PathPattern pattern) {
        return paths.stream().anyMatch(own -> own.covers(pattern));
    }

    boolean hasVariable(String name) {
        return paths.stream().anyMatch(pattern -> pattern.variables().contains(name));
    }
}
