package dev.cupo.errors;

import dev.cupo.errors.Refusal.Retry;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The phrases of one language: the bundle {@code dev.cupo.errors.messages}, with English for what it leaves out. */
final class Phrasebook {
    static final String ENGLISH = "en";
    static final Set<String> PLACEHOLDERS = Set.of("quota", "period", "retry_after", "wait", "label", "field");

    private static final Map<String, Optional<Phrasebook>> LOADED = new ConcurrentHashMap<>();
    private static final Phrasebook FALLBACK = load(ENGLISH, Map.of()).orElseThrow();

    private final Map<String, String> phrases;
    private final Map<String, String> fallback;

    private Phrasebook(Map<String, String> phrases, Map<String, String> fallback) {
        this.phrases = phrases;
        this.fallback = fallback;
    }

    /** Remembers every answer, so the caller must bound the languages that it asks for. */
    static Optional<Phrasebook> of(String language) {
        return LOADED.computeIfAbsent(language, tag -> load(tag, FALLBACK.phrases));
    }

    static Phrasebook orEnglish(String language) {
        return of(language).orElse(FALLBACK);
    }

    private static Optional<Phrasebook> load(String language, Map<String, String> fallback) {
        Locale locale = Locale.forLanguageTag(language);
        Map<String, String> phrases = new HashMap<>();
        read(locale.getLanguage(), phrases);
        if (!locale.getCountry().isEmpty()) {
            read(locale.getLanguage() + "_" + locale.getCountry(), phrases);
        }
        return phrases.isEmpty() ? Optional.empty() : Optional.of(new Phrasebook(phrases, fallback));
    }

    /** Not by ResourceBundle.getBundle, which leaves the jar open after its application has been undeployed. */
    private static void read(String locale, Map<String, String> phrases) {
        String name = "dev/cupo/errors/messages_" + locale + ".properties";
        try (InputStream file = Phrasebook.class.getClassLoader().getResourceAsStream(name)) {
            if (file != null) {
                ResourceBundle bundle = new PropertyResourceBundle(file);
                bundle.keySet().forEach(key -> phrases.put(key, bundle.getString(key)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The built-in message: what happened, in as much detail as is known, then how long to wait if that helps. */
    String message(Refusal refusal) {
        String key = refusal.cause().key();
        Long quota = refusal.quota();
        String message = fill(quota == null ? phrase(key) : phrase(key, quota), refusal);
        if (message == null) {
            message = phrase(key + ".brief");
        }
        String advice = fill(phrase("retry"), refusal);
        return advice == null ? message : message + " " + advice;
    }

    /** The finished text, or null if the template speaks of something that this refusal does not have. */
    @Nullable
    String fill(String template, Refusal refusal) {
        RatePeriod period = refusal.period();
        Retry retry = refusal.retry();
        return Templates.fill(template, placeholder -> switch (placeholder) {
            case "quota" -> Objects.toString(refusal.quota(), null);
            case "period" -> period == null ? null : period(period);
            case "retry_after" -> retry == null ? null : Long.toString(retry.seconds());
            case "wait" -> retry == null ? null : duration(retry.seconds());
            case "label" -> refusal.label();
            case "field" -> refusal.field();
            default -> null;
        });
    }

    String title(int status) {
        return phrase("title", status);
    }

    String period(RatePeriod period) {
        return counted("period." + period.unit().name().toLowerCase(Locale.ROOT), period.count());
    }

    /** Exact while a person would count seconds; then rounded up, so that it stays true. */
    String duration(long seconds) {
        if (seconds <= 600) {
            return counted("wait.seconds", seconds);
        } else if (seconds <= 2 * 3600) {
            return counted("wait.minutes", (seconds - 1) / 60 + 1);
        } else if (seconds <= 3 * 86_400) {
            return counted("wait.hours", (seconds - 1) / 3600 + 1);
        }
        return counted("wait.days", (seconds - 1) / 86_400 + 1);
    }

    private String counted(String key, long count) {
        return phrase(key, count).replace("{count}", Long.toString(count));
    }

    /** The form for this very number, such as "rate.1", else the general one. */
    private String phrase(String key, long number) {
        Map<String, String> source = phrases.containsKey(key) ? phrases : fallback;
        String exact = source.get(key + "." + number);
        return exact != null ? exact : phrase(key);
    }

    private String phrase(String key) {
        return Objects.requireNonNull(phrases.getOrDefault(key, fallback.get(key)), key);
    }
}
