package dev.cupo.errors;

import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads {@code Accept-Language}. Unlike {@link Locale.LanguageRange#parse}, it skips what is malformed. */
final class AcceptLanguage {
    /** Browsers list their preferences first, and far fewer than fit in this. */
    private static final int MAX_READ = 256;

    private AcceptLanguage() {}

    /** The available language that the client likes best, in lower case, or null. "es-CO" also asks for "es". */
    static @Nullable String best(String header, Predicate<String> available) {
        String read = header.length() <= MAX_READ
                ? header
                : header.substring(0, Math.max(0, header.lastIndexOf(',', MAX_READ)));
        String best = null;
        int bestWeight = 0;
        for (String range : read.toLowerCase(Locale.ROOT).split(",", -1)) {
            int semicolon = range.indexOf(';');
            int weight =
                    semicolon < 0 ? 1000 : weight(range.substring(semicolon + 1).strip());
            if (weight > bestWeight) {
                String match = lookUp((semicolon < 0 ? range : range.substring(0, semicolon)).strip(), available);
                if (match != null) {
                    best = match;
                    bestWeight = weight;
                }
            }
        }
        return best;
    }

    private static @Nullable String lookUp(String tag, Predicate<String> available) {
        for (int end = tag.length(); end > 0; end = tag.lastIndexOf('-', end - 1)) {
            String prefix = tag.substring(0, end);
            if (available.test(prefix)) {
                return prefix;
            }
        }
        return null;
    }

    /** The thousandths in "q=0.8"; 0 if it is malformed. */
    private static int weight(String parameter) {
        if (parameter.equals("q=1") || parameter.startsWith("q=1.")) {
            return 1000;
        } else if (!parameter.startsWith("q=0.")) {
            return 0;
        }
        String digits = (parameter.substring("q=0.".length()) + "000").substring(0, 3);
        return digits.chars().allMatch(c -> c >= '0' && c <= '9') ? Integer.parseInt(digits) : 0;
    }
}
