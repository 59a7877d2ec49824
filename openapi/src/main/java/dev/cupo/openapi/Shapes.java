package dev.cupo.openapi;

import java.util.Optional;
import java.util.regex.Pattern;

/** Path templates in one spelling, whoever wrote them: <code>/docs/{}</code>, and nothing for the root. */
final class Shapes {
    private static final Pattern VARIABLE = Pattern.compile("\\{(?:[^{}]|\\{[^{}]*+})*+}");

    private Shapes() {}

    static String of(String template) {
        return (VARIABLE.matcher("/" + template).replaceAll("{}") + "/")
                .replaceAll("/+", "/")
                .replaceFirst("/$", "");
    }

    /** What follows the prefix, if the shape begins with those whole segments. */
    static Optional<String> after(String prefix, String shape) {
        return (shape + "/").startsWith(prefix + "/")
                ? Optional.of(shape.substring(prefix.length()))
                : Optional.empty();
    }
}
