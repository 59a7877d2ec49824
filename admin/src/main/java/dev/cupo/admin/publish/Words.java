package dev.cupo.admin.publish;

import dev.cupo.http.Gate;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;

/** The phrases of the published limits in one language. */
public final class Words {
    private static final Map<String, Words> LANGUAGES = Map.of("en", new Words("en"), "es", new Words("es"));

    private final String language;
    private final ResourceBundle phrases;

    private Words(String language) {
        this.language = language;
        // ResourceBundle.getBundle would leave the jar open after the application has been undeployed.
        try (InputStream file = Words.class.getResourceAsStream("words_" + language + ".properties")) {
            this.phrases = new PropertyResourceBundle(Objects.requireNonNull(file, language));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** English for a language that has no phrases. */
    public static Words in(String language) {
        return LANGUAGES.getOrDefault(language, Objects.requireNonNull(LANGUAGES.get("en")));
    }

    /** By the parameter {@code lang}, else as the application's refusals choose. */
    public static Words askedBy(HttpServletRequest request, Gate gate) {
        String asked = request.getParameter("lang");
        return in(
                asked != null
                        ? asked.toLowerCase(Locale.ROOT)
                        : gate.policy().errorBodies().language(request.getHeader("Accept-Language")));
    }

    public String language() {
        return language;
    }

    public String get(String key, Object... arguments) {
        return phrases.getString(key).formatted(arguments);
    }

    String number(long number) {
        return NumberFormat.getIntegerInstance(Locale.forLanguageTag(language)).format(number);
    }

    /** A fact as its key's owner: the built-in ones have a phrase, and the application's go by their names. */
    String fact(String name) {
        return phrases.containsKey("fact." + name)
                ? get("fact." + name)
                : get("application-fact", name.substring(name.indexOf(':') + 1));
    }

    /** "a, b and c". */
    String list(List<String> items, String conjunction) {
        int last = items.size() - 1;
        return last <= 0
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " " + get(conjunction) + " " + items.get(last);
    }
}
