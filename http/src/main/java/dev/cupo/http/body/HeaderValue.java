package dev.cupo.http.body;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A header with parameters, such as {@code Content-Type}.
 *
 * @param value in lower case; empty if the header is absent
 * @param parameters by lower-case name, without quotes
 */
public record HeaderValue(String value, Map<String, String> parameters) {

    public static HeaderValue parse(@Nullable String header) {
        String text = header == null ? "" : header;
        int end = endOfItem(text, 0);
        String value = normalised(text.substring(0, end));
        Map<String, String> parameters = new HashMap<>();
        while (end < text.length()) {
            int start = end + 1;
            end = endOfItem(text, start);
            String[] parameter = text.substring(start, end).split("=", 2);
            if (parameter.length == 2) {
                parameters.put(normalised(parameter[0]), unquoted(parameter[1].strip()));
            }
        }
        return new HeaderValue(value, parameters);
    }

    private static int endOfItem(String text, int start) {
        boolean quoted = false;
        for (int i = start; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ';' && !quoted) {
                return i;
            } else if (c == '"') {
                quoted = !quoted;
            } else if (c == '\\' && quoted) {
                i++;
            }
        }
        return text.length();
    }

    private static String normalised(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    private static String unquoted(String text) {
        return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
                ? text.substring(1, text.length() - 1).replace("\\\"", "\"").replace("\\\\", "\\")
                : text;
    }

    /** The {@code charset} parameter, if there is one and Java has it. */
    public Charset charset(Charset otherwise) {
        String name = parameters.get("charset");
        try {
            return name == null ? otherwise : Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            return otherwise;
        }
    }
}
