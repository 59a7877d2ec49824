package dev.cupo.policy;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces <code>${NAME}</code> and <code>${NAME:default}</code> with a system property or environment variable. */
final class Placeholders {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^:{}]++)(?::((?:[^{}]|\\{[^{}]*+})*+))?}");

    private Placeholders() {}

    static String expand(String property, String value, List<String> faults) {
        return Values.trim(PLACEHOLDER.matcher(value).replaceAll(placeholder -> {
            String name = placeholder.group(1).strip();
            String set = name.isEmpty() ? null : System.getProperty(name, System.getenv(name));
            String found = set != null ? set : placeholder.group(2);
            if (found == null) {
                faults.add(property + ": No system property or environment variable is named " + name
                        + ". Set one, or give a default as ${" + name + ":value}.");
            }
            return Matcher.quoteReplacement(found != null ? found : "");
        }));
    }
}
