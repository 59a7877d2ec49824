package dev.cupo.errors;

import static dev.cupo.errors.Phrasebook.ENGLISH;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns refusals into response bodies. It is thread-safe, and the JVM's default locale and charset never affect it.
 *
 * <p>To add a language, put {@code dev/cupo/errors/messages_<language>.properties} on the class path, with the keys
 * of the English one.
 */
public final class ErrorBodies {
    private static final String AUTO = "auto";
    private static final String ANY_LANGUAGE = "";

    /** Clients choose what is looked up, so they may only name a language from a closed set. */
    private static final Set<String> ISO_LANGUAGES = Set.of(Locale.getISOLanguages());

    private final BodyStyle style;
    private final String language;
    private final BodyHook hook;

    /**
     * Prepares the bodies of one application.
     *
     * @param language one that Cupo {@linkplain #speaks speaks}; {@code auto} to follow {@code Accept-Language}; or
     *     null for {@code es} with the Spanish style and {@code auto} with any other
     * @throws IllegalArgumentException if the language has no bundle
     */
    public ErrorBodies(BodyStyle style, @Nullable String language, @Nullable BodyHook hook) {
        String styleDefault = style == StandardStyle.SPANISH ? "es" : AUTO;
        this.style = style;
        this.language = language == null ? styleDefault : normalised(language);
        this.hook = hook == null ? (refusal, facts) -> Map.of() : new GuardedHook(hook);
        if (!this.language.equals(AUTO) && !speaks(this.language)) {
            throw new IllegalArgumentException("There are no messages in the language '" + language
                    + "': use en, es or auto, or add dev/cupo/errors/messages_" + this.language + ".properties");
        }
    }

    /** Whether there is a bundle of messages for this language tag. */
    public static boolean speaks(String language) {
        return Phrasebook.of(normalised(language)).isPresent();
    }

    /**
     * The first placeholder of a template, without its braces, that is none of {@code quota}, {@code period} ("per
     * minute"), {@code retry_after} ("18"), {@code wait} ("18 seconds"), {@code label} and {@code field}.
     */
    public static Optional<String> unknownPlaceholder(String template) {
        return Templates.placeholders(template).stream()
                .filter(name -> !Phrasebook.PLACEHOLDERS.contains(name))
                .findFirst();
    }

    /**
     * Writes the body of a refusal.
     *
     * @param acceptLanguage the request's {@code Accept-Language}
     * @param requestId the client's id, used only if it is 1 to 128 letters, digits and {@code ._:-}
     * @param facts the request's facts, for the hook
     */
    public Body render(
            Refusal refusal,
            @Nullable String acceptLanguage,
            @Nullable String requestId,
            UnaryOperator<@Nullable String> facts) {
        return style.render(explain(refusal, acceptLanguage, requestId, facts));
    }

    /** What {@link #render} gives to the style, for an answer that is not an HTTP body of its own. */
    public Explanation explain(
            Refusal refusal,
            @Nullable String acceptLanguage,
            @Nullable String requestId,
            UnaryOperator<@Nullable String> facts) {
        String chosen = language.equals(AUTO) ? negotiate(acceptLanguage, refusal.messages()) : language;
        String message = ownMessage(refusal, chosen);
        if (message == null) {
            chosen = speaks(chosen) ? chosen : ENGLISH;
            message = Phrasebook.orEnglish(chosen).message(refusal);
        }
        String id = RequestIds.choose(style, requestId);
        return new Explanation(refusal, code(refusal), chosen, message, id, hook.members(refusal, facts));
    }

    /** The language of the built-in messages for a request with this {@code Accept-Language}. */
    public String language(@Nullable String acceptLanguage) {
        return language.equals(AUTO) ? negotiate(acceptLanguage, Map.of()) : language;
    }

    /** A body for documents to show. It runs none of the application's code, so a style of its own has none. */
    public Optional<Body> sample(Refusal refusal) {
        return style instanceof StandardStyle
                ? Optional.of(new ErrorBodies(style, language, null).render(refusal, null, "example", name -> null))
                : Optional.empty();
    }

    /** The code that the body shows: the policy's own, else the style's default. */
    public String code(Refusal refusal) {
        String own = refusal.code();
        return own != null ? own : DefaultCodes.code(style, refusal.cause());
    }

    private static String negotiate(@Nullable String acceptLanguage, Map<String, String> templates) {
        if (acceptLanguage == null) {
            return ENGLISH;
        }
        // A template that names no language is taken for English, unless English has its own. Its placeholders must
        // not follow the client into another language than the words around them.
        boolean templateIsEnglish = templates.containsKey(ANY_LANGUAGE) && !templates.containsKey(ENGLISH);
        String best = AcceptLanguage.best(
                acceptLanguage,
                tag -> templates.containsKey(tag)
                        || (templateIsEnglish ? tag.equals(ENGLISH) : ISO_LANGUAGES.contains(tag) && speaks(tag)));
        return best != null ? best : ENGLISH;
    }

    /** Null too if the template would promise what this refusal lacks, such as a wait. */
    private static @Nullable String ownMessage(Refusal refusal, String language) {
        String template = refusal.messages()
                .getOrDefault(withoutRegion(language), refusal.messages().get(ANY_LANGUAGE));
        return template == null ? null : Phrasebook.orEnglish(language).fill(template, refusal);
    }

    private static String withoutRegion(String language) {
        int hyphen = language.indexOf('-');
        return hyphen < 0 ? language : language.substring(0, hyphen);
    }

    private static String normalised(String language) {
        return language.strip().toLowerCase(Locale.ROOT);
    }
}
