package dev.cupo.policy;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the habits of other formats that a properties file takes for part of a value, which then matches nothing. */
final class Slips {
    private static final Pattern COMMENT = Pattern.compile("\\s(#|//|;\\s)");
    private static final Pattern COMMENT_IN_PROSE = Pattern.compile("\\s#\\s");
    private static final Pattern PROSE = Pattern.compile("\\.message(\\.\\w+)?$");
    private static final Pattern NEXT_PROPERTY = Pattern.compile("cupo\\.[\\w.-]{1,200}+\\h*=");
    private static final String QUOTES = "\"'`\u201C\u201D\u2018\u2019";

    private Slips() {}

    /** What is wrong with the way that the value is written, or null. */
    static @Nullable String in(String name, String value) {
        if (COMMENT.matcher(value).find()
                && (!PROSE.matcher(name).find()
                        || COMMENT_IN_PROSE.matcher(value).find())) {
            return "A comment needs a line of its own.";
        }
        if (NEXT_PROPERTY.matcher(value).find()) {
            return "It runs on into another property. Start that on a new line, with no backslash before it.";
        }
        return isQuoted(value) ? "Write it without quotes." : null;
    }

    static boolean isQuoted(String text) {
        return QUOTES.indexOf(text.charAt(0)) >= 0 && QUOTES.indexOf(text.charAt(text.length() - 1)) >= 0;
    }

    /** Whether a list is in brackets, which an IPv6 address may be by right. */
    static boolean isBracketed(String list) {
        return list.startsWith("[") && list.endsWith("]") && !list.contains(":");
    }
}
