package dev.cupo.policy;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The properties of one limit: its own, and those that it has through {@code like}. */
public final class Declaration {
    static final String PREFIX = "cupo.limit.";

    private final Settings settings;
    private final String name;

    /** For each attribute, such as {@code rate}, the full name of the property that gives it. */
    private final Map<String, String> properties = new TreeMap<>();

    private Declaration(Settings settings, String name, Map<String, String> inherited) {
        this.settings = settings;
        this.name = name;
        properties.putAll(inherited);
        overlay(PREFIX + name + ".");
    }

    /** Every limit that the settings declare, in order of name. */
    public static List<Declaration> all(Settings settings) {
        NavigableSet<String> names = settings.groups(PREFIX);
        settings.offer(PREFIX + "<name>.rate");
        Map<String, Declaration> declared = new TreeMap<>();
        for (String name : names) {
            List<String> lineage = lineage(settings, name, names, declared.keySet());
            Map<String, String> inherited = Map.of();
            for (int i = lineage.size() - 1; i >= 0; i--) {
                if (!declared.containsKey(lineage.get(i))) {
                    declared.put(lineage.get(i), new Declaration(settings, lineage.get(i), inherited));
                }
                inherited = requireNonNull(declared.get(lineage.get(i))).properties;
            }
        }
        return List.copyOf(declared.values());
    }

    /** The limit, the one that it is like, and so on up to one that is already declared. */
    private static List<String> lineage(
            Settings settings, String name, NavigableSet<String> names, Set<String> declared) {
        Set<String> lineage = new LinkedHashSet<>();
        String current = name;
        while (current != null && lineage.add(current) && !declared.contains(current)) {
            String property = PREFIX + current + ".like";
            current = settings.text(property);
            if (current != null && !names.contains(current)) {
                settings.fault(property, "No limit is named " + current + "." + settings.suggest(current, names));
                current = null;
            } else if (lineage.contains(current)) {
                settings.fault(
                        property,
                        "A limit cannot be like itself: " + String.join(" > ", lineage) + " > " + current + ".");
            }
        }
        return List.copyOf(lineage);
    }

    private void overlay(String prefix) {
        for (String attribute : settings.suffixes(prefix)) {
            String property = prefix + attribute;
            if (!settings.isEmpty(property)) {
                properties.put(attribute, property);
            } else if (properties.remove(attribute) != null || attribute.equals("except")) {
                settings.ignore(property);
            } else {
                settings.reject(property, "It has no value. Give it one, or remove it.");
            }
        }
    }

    public String name() {
        return name;
    }

    public boolean has(String attribute) {
        return properties.containsKey(attribute);
    }

    /** The full name of the property that gives, or would give, the attribute. */
    public String property(String attribute) {
        offer(attribute);
        return properties.getOrDefault(attribute, PREFIX + name + "." + attribute);
    }

    /** Offers an attribute as the correction of a misspelt one. */
    void offer(String attribute) {
        settings.offer(PREFIX + name + "." + attribute);
    }

    public <T> @Nullable T read(String attribute, Function<String, T> parser) {
        return settings.read(property(attribute), parser);
    }

    public <T> T read(String attribute, Function<String, T> parser, T otherwise) {
        return settings.read(property(attribute), parser, otherwise);
    }

    /** What follows the prefix in each attribute that has it. */
    public List<String> suffixes(String prefix) {
        return properties.keySet().stream()
                .filter(attribute -> attribute.startsWith(prefix))
                .map(attribute -> attribute.substring(prefix.length()))
                .toList();
    }

    public void fault(String attribute, String problem) {
        String property = property(attribute);
        boolean inherited = !property.startsWith(PREFIX + name + ".");
        settings.reject(property, inherited ? problem + " (" + name + " has it through like.)" : problem);
    }

    /** Reports the attribute if it is given where it makes no sense. */
    void onlyIf(boolean sensible, String attribute, String problem) {
        if (!sensible && has(attribute)) {
            fault(attribute, problem);
        }
    }
}
