package dev.cupo.client;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a header such as {@code "a";r=5;t=9, "b";r=0}: as much of RFC 9651's lists as the rate headers use. */
final class StructuredList {
    private StructuredList() {}

    /** The parameters of each item, by the item's name in lower case: letter case tells no two policies apart. */
    static Map<String, Map<String, String>> parse(@Nullable String header) {
        Map<String, Map<String, String>> items = new LinkedHashMap<>();
        for (String item : header == null ? List.<String>of() : split(header, ',')) {
            List<String> parts = split(item, ';');
            Map<String, String> parameters = new HashMap<>();
            for (String parameter : parts.subList(1, parts.size())) {
                int equals = parameter.indexOf('=');
                if (equals > 0) {
                    parameters.put(parameter.substring(0, equals), unquoted(parameter.substring(equals + 1)));
                }
            }
            items.put(unquoted(parts.get(0)).toLowerCase(Locale.ROOT), parameters);
        }
        return items;
    }

    private static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"') {
                quoted = !quoted;
            } else if (quoted && c == '\\') {
                i++;
            } else if (!quoted && c == separator) {
                parts.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        parts.add(text.substring(start).strip());
        return parts;
    }

    /** Escapes stay as they are: the text is only compared. */
    private static String unquoted(String text) {
        boolean quoted = text.length() >= 2 && text.startsWith("\"") && text.endsWith("\"");
        return quoted ? text.substring(1, text.length() - 1) : text;
    }
}
