package dev.cupo.http.body;

import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The format of query strings and of simple forms. */
public final class UrlEncoded {
    private UrlEncoded() {}

    /** The decoded values, by name. A pair with a broken escape is skipped, as containers skip it. */
    public static Map<String, List<String>> parse(String text, Charset charset) {
        Map<String, List<String>> fields = new LinkedHashMap<>();
        for (String pair : text.split("&", -1)) {
            int equals = pair.indexOf('=');
            String name = decode(equals < 0 ? pair : pair.substring(0, equals), charset);
            String value = equals < 0 ? "" : decode(pair.substring(equals + 1), charset);
            if (name != null && !name.isEmpty() && value != null) {
                fields.computeIfAbsent(name, absent -> new ArrayList<>(1)).add(value);
            }
        }
        return fields;
    }

    static @Nullable String decode(String text, Charset charset) {
        try {
            return URLDecoder.decode(text, charset);
        } catch (IllegalArgumentException brokenEscape) {
            return null;
        }
    }
}
