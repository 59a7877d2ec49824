package dev.cupo.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads query parameters without the container, which would consume a form body to do it. */
public final class QueryString {
    private QueryString() {}

    public static @Nullable String first(@Nullable String query, String name) {
        List<String> values = all(query, name);
        return values.isEmpty() ? null : values.get(0);
    }

    /** The decoded values of a parameter. A pair with a broken escape is skipped, as containers skip it. */
    static List<String> all(@Nullable String query, String name) {
        if (query == null) {
            return List.of();
        }
        List<String> values = new ArrayList<>(1);
        for (String pair : query.split("&", -1)) {
            int equals = pair.indexOf('=');
            if (name.equals(decode(equals < 0 ? pair : pair.substring(0, equals)))) {
                String value = equals < 0 ? "" : decode(pair.substring(equals + 1));
                if (value != null) {
                    values.add(value);
                }
            }
        }
        return values;
    }

    private static @Nullable String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException brokenEscape) {
            return null;
        }
    }
}
