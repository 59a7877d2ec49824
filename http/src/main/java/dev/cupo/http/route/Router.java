package dev.cupo.http.route;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values whose patterns a request matches, at a cost that does not grow with the number of patterns.
 * Immutable.
 *
 * <p>A value applies if, in any one {@linkplain RequestPath reading} of the path, one of its {@code paths} matches and
 * none of its {@code except} does. A tool is more specific than the path it is called on: excepting that path does not
 * lift a {@code TOOL} pattern, while excepting a tool lifts every pattern.
 */
public final class Router<T> {
    private static final Comparator<Match<?>> BY_RANK =
            Comparator.comparingInt(match -> match.route().rank());

    private final Trie<T> byPath = new Trie<>();
    private final Map<String, List<Route<T>>> byTool = new HashMap<>();
    private final List<Route<T>> anyTool = new ArrayList<>();

    private Router(List<Route<T>> routes) {
        for (Route<T> route : routes) {
            String tool = route.pattern().tool();
            if (tool == null) {
                byPath.add(route);
            } else if (tool.equals(PathPattern.ANY_TOOL)) {
                anyTool.add(route);
            } else {
                byTool.computeIfAbsent(tool, name -> new ArrayList<>()).add(route);
            }
        }
    }

    /** Starts an empty router. */
    public static <T> Builder<T> builder() {
        return new Builder<>();
    }

    /** The values that apply to a request, each once, in the order added. */
    public List<Match<T>> match(String method, RequestPath path) {
        return match(method, path, null);
    }

    /** The values that apply to a request that may be a call of an MCP tool, each once, in the order added. */
    public List<Match<T>> match(String method, RequestPath path, @Nullable String tool) {
        List<String> readings = path.readings();
        if (readings.size() == 1) {
            return matchReading(method, readings.get(0), tool);
        }
        List<Match<T>> all = new ArrayList<>();
        for (String reading : readings) {
            all.addAll(matchReading(method, reading, tool));
        }
        return decide(all);
    }

    /** The values that apply however the path is read: an exemption must not rest on one reading of several. */
    public List<Match<T>> matchInEveryReading(String method, RequestPath path, @Nullable String tool) {
        List<String> readings = path.readings();
        List<Match<T>> common = matchReading(method, readings.get(0), tool);
        for (int i = 1; i < readings.size(); i++) {
            List<T> others = matchReading(method, readings.get(i), tool).stream()
                    .map(Match::value)
                    .toList();
            common = common.stream()
                    .filter(match -> others.contains(match.value()))
                    .toList();
        }
        return common;
    }

    private List<Match<T>> matchReading(String method, String reading, @Nullable String tool) {
        List<Match<T>> found = byPath.find(method, reading, 1, null);
        if (tool != null) {
            found = Trie.collect(anyTool, method, reading, found);
            found = Trie.collect(byTool.getOrDefault(tool, List.of()), method, reading, found);
        }
        return found == null ? List.of() : decide(found);
    }

    /** Keeps each owner's first match, unless that excepts. The sort is stable, so the container's reading wins a tie. */
    private static <T> List<Match<T>> decide(List<Match<T>> found) {
        found.sort(BY_RANK);
        int kept = 0;
        int decided = -1;
        for (int i = 0; i < found.size(); i++) {
            Match<T> match = found.get(i);
            if (match.route().owner() != decided && !match.route().excepts()) {
                found.set(kept++, match);
            }
            decided = match.route().owner();
        }
        return kept == found.size() ? found : found.subList(0, kept);
    }

    /** Collects a router's values. */
    public static final class Builder<T> {
        private final List<Route<T>> routes = new ArrayList<>();
        private int owners;

        private Builder() {}

        /** Adds a value that applies to {@code paths} but not to {@code except}. */
        public Builder<T> add(T value, List<PathPattern> paths, List<PathPattern> except) {
            for (boolean tools : new boolean[] {true, false}) {
                rank(value, except, tools, true);
                rank(value, paths, tools, false);
            }
            owners++;
            return this;
        }

        /** Patterns with more variables go first, so that a broad pattern does not hide the facts of a narrow one. */
        private void rank(T value, List<PathPattern> patterns, boolean tools, boolean excepts) {
            patterns.stream()
                    .filter(pattern -> (pattern.tool() != null) == tools)
                    .sorted(Comparator.comparingInt(
                            pattern -> -pattern.variables().size()))
                    .forEachOrdered(pattern -> routes.add(new Route<>(value, owners, routes.size(), pattern, excepts)));
        }

        /** The router of the values added so far. */
        public Router<T> build() {
            return new Router<>(routes);
        }
    }
}
