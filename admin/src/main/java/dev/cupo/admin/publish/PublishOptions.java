package dev.cupo.admin.publish;

import dev.cupo.limit.Condition;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Values;
import dev.cupo.policy.Vocabulary;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The {@code cupo.publish} properties, after which the components are named.
 *
 * @param facts those whose values may be shown, beside the method and the tool
 * @param labels what readers call a fact, by its name, or by that, a dot and a language
 */
public record PublishOptions(
        @Nullable String page,
        @Nullable String json,
        @Nullable String usage,
        boolean openApi,
        @Nullable String title,
        List<String> facts,
        List<String> except,
        Map<String, String> labels) {

    /** These name no tenant. */
    static final List<String> ALWAYS_PUBLIC = List.of(Vocabulary.METHOD, "tool");

    private static final String PREFIX = "cupo.publish.";

    public static PublishOptions read(Settings settings, Policy policy) {
        PublishOptions options = new PublishOptions(
                settings.read(PREFIX + "page", PublishOptions::path),
                settings.read(PREFIX + "json", PublishOptions::path),
                settings.read(PREFIX + "usage", PublishOptions::path),
                settings.read(PREFIX + "openapi", Values::flag, false),
                settings.text(PREFIX + "title"),
                settings.read(
                        PREFIX + "facts",
                        text -> text.equalsIgnoreCase("none")
                                ? List.of()
                                : policy.vocabulary().facts(text),
                        List.of(Vocabulary.TIER)),
                settings.read(
                        PREFIX + "except",
                        text -> Values.list(text).stream()
                                .map(name -> policy.limit(name).name())
                                .toList(),
                        List.of()),
                labels(settings, policy.vocabulary()));
        Set<String> taken = new HashSet<>();
        options.paths().forEach((property, path) -> {
            if (!taken.add(path)) {
                settings.fault(property, "Another cupo.publish property has the same path.");
            }
        });
        return options;
    }

    private static Map<String, String> labels(Settings settings, Vocabulary vocabulary) {
        Map<String, String> labels = new TreeMap<>();
        for (String suffix : settings.suffixes(PREFIX + "label.")) {
            String property = PREFIX + "label." + suffix;
            String fact = suffix.replaceFirst("\\.(en|es)$", "");
            try {
                Values.require(!fact.contains("."), "Expected a fact's name, alone or followed by .en or .es.");
                String key = vocabulary.fact(fact) + suffix.substring(fact.length());
                Optional.ofNullable(settings.text(property)).ifPresent(label -> labels.put(key, label));
            } catch (IllegalArgumentException e) {
                settings.reject(property, String.valueOf(e.getMessage()));
            }
        }
        return labels;
    }

    /** Parses the path of an endpoint. */
    public static String path(String text) {
        Values.require(
                text.matches("(/(?!\\.\\.?(/|$))[\\p{L}\\p{N}._~-]+)+/?"),
                "Expected a path within the application, such as /limits, with no wildcard.");
        return text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
    }

    /** The paths that are switched on, by property. */
    public Map<String, String> paths() {
        Map<String, String> paths = new TreeMap<>();
        Optional.ofNullable(page).ifPresent(path -> paths.put(PREFIX + "page", path));
        Optional.ofNullable(json).ifPresent(path -> paths.put(PREFIX + "json", path));
        Optional.ofNullable(usage).ifPresent(path -> paths.put(PREFIX + "usage", path));
        return paths;
    }

    public boolean serves(String path) {
        return path.equals(page) || path.equals(json) || path.equals(usage);
    }

    /** Whether a limit may be shown to those whom it applies to. */
    boolean discloses(Limit limit) {
        return limit.mode() == Limit.Mode.ENFORCE && !except.contains(limit.name());
    }

    /** Whether a condition names no tenant. */
    boolean discloses(Condition condition) {
        return facts.contains(condition.fact())
                || ALWAYS_PUBLIC.contains(condition.fact())
                || condition.values().equals(List.of("*"));
    }
}
