package dev.cupo.http.route;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Routes by their segments. A search goes no deeper than the longest pattern, however deep the path. */
final class Trie<T> {
    // Most of these stay null or empty; with nothing of its own there, a node costs a search one cache line.
    private @Nullable SegmentMap<Trie<T>> literals;
    private @Nullable Trie<T> wildcard;
    private List<Route<T>> here = List.of();
    private List<Route<T>> hereAndBelow = List.of();

    void add(Route<T> route) {
        Trie<T> node = this;
        for (Segment segment : route.pattern().segments()) {
            node = node.child(segment);
        }
        if (route.pattern().subtree()) {
            node.hereAndBelow = plus(node.hereAndBelow, route);
        } else {
            node.here = plus(node.here, route);
        }
    }

    private static <T> List<Route<T>> plus(List<Route<T>> routes, Route<T> route) {
        return List.copyOf(Stream.concat(routes.stream(), Stream.of(route)).toList());
    }

    private Trie<T> child(Segment segment) {
        if (segment instanceof Segment.Literal literal) {
            if (literals == null) {
                literals = new SegmentMap<>();
            }
            return literals.getOrAdd(literal.text(), Trie::new);
        }
        if (wildcard == null) {
            wildcard = new Trie<>();
        }
        return wildcard;
    }

    /**
     * Adds the routes that match a reading from {@code start} on.
     *
     * @param found null while there are none, so that a miss allocates nothing; the same goes for the result
     */
    @Nullable
    List<Match<T>> find(String method, String reading, int start, @Nullable List<Match<T>> found) {
        found = collect(hereAndBelow, method, reading, found);
        if (start >= reading.length()) {
            return collect(here, method, reading, found);
        }
        int end = RequestPath.segmentEnd(reading, start);
        Trie<T> literal = literals == null ? null : literals.get(reading, start, end);
        if (literal != null) {
            found = literal.find(method, reading, end + 1, found);
        }
        return wildcard == null ? found : wildcard.find(method, reading, end + 1, found);
    }

    static <T> @Nullable List<Match<T>> collect(
            List<Route<T>> routes, String method, String reading, @Nullable List<Match<T>> found) {
        for (int i = 0; i < routes.size(); i++) {
            Route<T> route = routes.get(i);
            if (route.pattern().accepts(method)) {
                if (found == null) {
                    found = new ArrayList<>(4);
                }
                found.add(new Match<>(route, reading));
            }
        }
        return found;
    }
}
