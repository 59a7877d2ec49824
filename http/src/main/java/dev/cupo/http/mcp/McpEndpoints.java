package dev.cupo.http.mcp;

import dev.cupo.http.body.BodyException;
import dev.cupo.http.body.JsonBody;
import dev.cupo.http.body.RequestBody;
import dev.cupo.http.route.PathPattern;
import dev.cupo.http.route.RequestPath;
import dev.cupo.http.route.Router;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a policy says that MCP is served. */
public final class McpEndpoints {
    public static final String PATHS = "cupo.mcp.paths";

    private final List<PathPattern> paths;
    private final Router<String> router;

    public McpEndpoints(Settings settings) {
        paths = settings.read(PATHS, McpEndpoints::patterns, List.of());
        router = Router.<String>builder().add(PATHS, paths, List.of()).build();
    }

    private static List<PathPattern> patterns(String text) {
        List<PathPattern> patterns = PathPattern.parseAll(text);
        Values.require(
                patterns.stream().allMatch(pattern -> pattern.tool() == null),
                "Expected the paths of MCP endpoints, such as /mcp.");
        return patterns;
    }

    public List<PathPattern> paths() {
        return paths;
    }

    public boolean isEmpty() {
        return paths.isEmpty();
    }

    /** Whether a request may carry a message. */
    public boolean receives(String method, RequestPath path) {
        return method.equalsIgnoreCase("POST") && !router.match(method, path).isEmpty();
    }

    /**
     * The tool call in a body, or null if it has any other message. Headers are not consulted: they can lie.
     *
     * @throws BodyException if it has more than one, or one that a server could read otherwise
     */
    public static @Nullable ToolCall callIn(RequestBody body) throws BodyException {
        Set<ToolCall> readings = new HashSet<>();
        JsonBody.inspect(body, () -> new CallSearch(readings::add));
        if (readings.size() > 1) {
            throw BodyException.unreadable();
        }
        return readings.stream().findAny().orElse(null);
    }
}
