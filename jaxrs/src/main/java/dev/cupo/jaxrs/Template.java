package dev.cupo.jaxrs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Comparator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code @Path} template, and the figures by which JAX-RS ranks it among its rivals. */
record Template(Pattern pattern, int literals, int variables, int expressions) {
    static final Comparator<Template> PRECEDENCE = Comparator.comparingInt(Template::literals)
            .thenComparingInt(Template::variables)
            .thenComparingInt(Template::expressions)
            .reversed();

    private static final Pattern VARIABLE = Pattern.compile("\\{[^:{}]*+(?::((?:[^{}]|\\{[^{}]*+})*+))?}");

    static Template of(String text) {
        String template = normal(text);
        StringBuilder regex = new StringBuilder();
        int variables = 0;
        int expressions = 0;
        int end = 0;
        for (Matcher variable = VARIABLE.matcher(template); variable.find(); end = variable.end()) {
            String expression = variable.group(1);
            regex.append(literal(template.substring(end, variable.start())));
            regex.append(expression == null ? "[^/]+?" : "(?:" + expression.strip() + ")");
            variables++;
            expressions += expression == null ? 0 : 1;
        }
        regex.append(literal(template.substring(end))).append("(?<rest>/.*)?");
        int literals = VARIABLE.matcher(template).replaceAll("").length();
        return new Template(Pattern.compile(regex.toString(), Pattern.DOTALL), literals, variables, expressions);
    }

    /** With a slash before it and none after, so that templates can be joined. The root is empty. */
    static String normal(String text) {
        return ("/" + text).replaceFirst("^/+", "/").replaceFirst("/$", "");
    }

    /** Without its regular expressions. */
    static String plain(String text) {
        return VARIABLE.matcher(text)
                .replaceAll(variable -> Matcher.quoteReplacement(
                        "{" + variable.group().split("[{:}]", -1)[1].strip() + "}"));
    }

    private static String literal(String text) {
        return Pattern.quote(
                URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
    }

    /** What is left of a decoded path after this template, or null if it does not match. */
    @Nullable
    String rest(String path) {
        Matcher matcher = pattern.matcher(path);
        return matcher.matches() ? Objects.requireNonNullElse(matcher.group("rest"), "") : null;
    }
}
