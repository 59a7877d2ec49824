package dev.cupo.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.http.body.UrlEncoded;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads query parameters without the container, which would consume a form body to do it. */
public final class QueryString {
    private QueryString() {}

    public static @Nullable String first(@Nullable String query, String name) {
        List<String> values = all(query, name);
        return values.isEmpty() ? null : values.get(0);
    }

    /** The decoded values of a parameter. */
    static List<String> all(@Nullable String query, String name) {
        return query == null ? List.of() : UrlEncoded.parse(query, UTF_8).getOrDefault(name, List.of());
    }
}
