package dev.cupo.errors;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Text with {@code {placeholders}}. Braces around anything but a word are plain text, and so is every value. */
final class Templates {
    private Templates() {}

    /** The finished text, or null if a placeholder has no value. */
    static @Nullable String fill(String template, Function<String, @Nullable String> values) {
        StringBuilder text = new StringBuilder(template.length() + 32);
        int copied = 0;
        for (int open = template.indexOf('{'); open >= 0; open = template.indexOf('{', open + 1)) {
            int close = endOfWord(template, open + 1);
            if (close > open + 1 && template.startsWith("}", close)) {
                String value = values.apply(template.substring(open + 1, close));
                if (value == null) {
                    return null;
                }
                text.append(template, copied, open).append(value);
                copied = close + 1;
            }
        }
        return text.append(template, copied, template.length()).toString();
    }

    static List<String> placeholders(String template) {
        List<String> names = new ArrayList<>();
        fill(template, name -> {
            names.add(name);
            return "";
        });
        return names;
    }

    private static int endOfWord(String text, int start) {
        int end = start;
        while (end < text.length()
                && (Character.isLetterOrDigit(text.charAt(end)) || "_-".indexOf(text.charAt(end)) >= 0)) {
            end++;
        }
        return end;
    }
}
