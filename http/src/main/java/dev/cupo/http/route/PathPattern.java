package dev.cupo.http.route;

import dev.cupo.policy.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One item of {@code paths} or {@code except}.
 *
 * <ul>
 *   <li>{@code /api/*} is {@code /api} and everything below it.
 *   <li><code>{id}</code>, or a {@code *} that is not last, is any one segment.
 *   <li>{@code POST|PUT /docs} is that path under those methods only. {@code GET} includes {@code HEAD}.
 *   <li>{@code TOOL resend_document} and {@code TOOL *} are calls of MCP tools.
 * </ul>
 */
public final class PathPattern {
    static final String ANY_TOOL = "*";

    private final List<String> methods;
    private final @Nullable String tool;
    private final String path;
    private final List<Segment> segments;
    private final boolean subtree;
    private final List<String> variables;

    PathPattern(List<String> methods, @Nullable String tool, String path, List<Segment> segments, boolean subtree) {
        this.methods = List.copyOf(methods);
        this.tool = tool;
        this.path = path;
        this.segments = List.copyOf(segments);
        this.subtree = subtree;
        List<String> names = new ArrayList<>();
        for (Segment segment : segments) {
            if (segment instanceof Segment.Wildcard wildcard && wildcard.name() != null) {
                names.add(wildcard.name());
            }
        }
        this.variables = List.copyOf(names);
    }

    /**
     * Reads a pattern.
     *
     * @throws IllegalArgumentException saying what is wrong, also for a pattern that no request could match
     */
    public static PathPattern parse(String text) {
        return new PatternParser(text).parse();
    }

    /** Reads a list of patterns, of which {@code none} is the empty one. */
    public static List<PathPattern> parseAll(String text) {
        return text.equalsIgnoreCase("none")
                ? List.of()
                : Values.list(text).stream().map(PathPattern::parse).toList();
    }

    /** The methods as listed, in upper case; empty for any method. */
    public Set<String> methods() {
        return Collections.unmodifiableSet(new LinkedHashSet<>(methods));
    }

    /** The tool's name, {@code *} for every tool, or null if this is a pattern of paths. */
    public @Nullable String tool() {
        return tool;
    }

    /** The names in braces, from left to right. */
    public List<String> variables() {
        return variables;
    }

    /** The pattern without its methods; empty for a tool. */
    public String path() {
        return path;
    }

    /** Whether every request that matches {@code other} matches this too. */
    public boolean covers(PathPattern other) {
        if (tool != null) {
            return other.tool != null && (tool.equals(ANY_TOOL) || tool.equals(other.tool));
        }
        if (other.tool != null) {
            return subtree && segments.isEmpty() && accepts("POST"); // a tool call is a POST to some path
        }
        boolean coversMethods = other.methods.isEmpty()
                ? methods.isEmpty()
                : other.methods.stream().allMatch(this::accepts);
        return coversMethods && coversPaths(other);
    }

    private boolean coversPaths(PathPattern other) {
        int extra = other.segments.size() - segments.size();
        if (subtree ? extra < 0 : (extra != 0 || other.subtree)) {
            return false;
        }
        for (int i = 0; i < segments.size(); i++) {
            if (segments.get(i) instanceof Segment.Literal literal && !literal.equals(other.segments.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Letter case is ignored because some frameworks would route {@code post} as {@code POST}. */
    boolean accepts(String method) {
        for (int i = 0; i < methods.size(); i++) {
            String listed = methods.get(i);
            if (listed.equalsIgnoreCase(method) || (listed.equals("GET") && method.equalsIgnoreCase("HEAD"))) {
                return true;
            }
        }
        return methods.isEmpty();
    }

    List<Segment> segments() {
        return segments;
    }

    /** Whether the pattern ends in {@code /*}, which is not among its segments. */
    boolean subtree() {
        return subtree;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PathPattern that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        if (tool != null) {
            return "TOOL " + tool;
        }
        return methods.isEmpty() ? path : String.join("|", methods) + " " + path;
    }
}
