package dev.cupo.http.route;

import org.jspecify.annotations.Nullable;

/** One step of a path pattern. */
sealed interface Segment {
    /** Matches only itself; {@code text} is in {@linkplain Escapes canonical} spelling. */
    record Literal(String text) implements Segment {}

    /** Matches any one segment: <code>{name}</code>, or {@code *} with no name. */
    record Wildcard(@Nullable String name) implements Segment {}
}
