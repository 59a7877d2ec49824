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
    private static final Map<String, Words> LANGUAGES = Map.of("en", load("en"), "es", load("es"));

    private final String language;
    private final ResourceBundle phrases;
    private final Map<String, String> labels;

    private Words(String language, ResourceBundle phrases, Map<String, String> labels) {
        this.language = language;
        this.phrases = phrases;
        this.labels = labels;
    }

    private static Words load(String language) {
        // ResourceBundle.getBundle would leave the jar open after the application has been undeployed.
        try (InputStream file = Words.class.getResourceAsStream("words_" + language + ".properties")) {
            return new Words(language, new PropertyResourceBundle(Objects.requireNonNull(file, language)), Map.of());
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

    /** These, with the application's {@linkplain PublishOptions#labels labels}. */
    Words withLabels(Map<String, String> given) {
        return new Words(language, phrases, given);
    }

    /** What readers call a fact: its label, else the word for a usual name such as {@code company_id}, else its name. */
    String fact(String name) {
        String label = labels.getOrDefault(name + "." + language, labels.get(name));
        if (label != null) {
            return label;
        }
        int colon = name.indexOf(':');
        String source = "source." + name.substring(0, Math.max(0, colon));
        String own = name.substring(colon + 1);
        if (phrases.containsKey(source)) {
            return get(source, own);
        }
        String usual =
                "fact." + own.replaceAll("(?<=.)([-_](id|ID)|Id)$|[-_]", "").toLowerCase(Locale.ROOT);
        return phrases.containsKey(usual) ? get(usual) : get("application-fact", own);
    }

    /** "a, b and c". */
    String list(List<String> items, String conjunction) {
        int last = items.size() - 1;
        return last <= 0
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " " + get(conjunction) + " " + items.get(last);
    }
}
