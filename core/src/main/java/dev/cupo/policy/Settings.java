package dev.cupo.policy;

import dev.cupo.limit.PolicyException;
import dev.cupo.store.spi.StoreOptions;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Properties on their way to becoming a policy. Readers ask for every name that they know and report what is wrong;
 * {@link #check} then throws all faults at once, with the names that nobody asked for among them.
 */
public final class Settings {
    private static final int LONGEST_QUOTED_VALUE = 200;
    private static final int THOROUGH_FAULTS = 20;
    private static final int WIDE_REACH = 2000;
    private static final int NARROW_REACH = 20;

    private final TreeMap<String, String> values;
    private final Set<String> known = new HashSet<>();
    private final Set<String> faults;

    Settings(Map<String, String> values, Collection<String> faults) {
        this.values = new TreeMap<>(values);
        this.faults = new LinkedHashSet<>(faults);
    }

    /**
     * The parsed value, or null if it is absent, empty or faulty.
     *
     * @param parser throws {@link IllegalArgumentException} with a sentence that says what is accepted
     */
    public <T> @Nullable T read(String name, Function<String, T> parser) {
        String value = text(name);
        try {
            return value == null ? null : parser.apply(value);
        } catch (IllegalArgumentException e) {
            fault(name, String.valueOf(e.getMessage()));
            return null;
        }
    }

    public <T> T read(String name, Function<String, T> parser, T otherwise) {
        T value = read(name, parser);
        return value == null ? otherwise : value;
    }

    /** The value, or null if it is absent, empty, or has something in it that is no part of it. */
    public @Nullable String text(String name) {
        known.add(name);
        String value = values.get(name);
        if (value == null || value.isEmpty()) {
            return null;
        }
        String slip = Slips.in(name, value);
        if (slip != null) {
            fault(name, slip);
            return null;
        }
        return value;
    }

    /** Whether the property is given, but with nothing in it. */
    boolean isEmpty(String name) {
        return "".equals(values.get(name));
    }

    /** What follows the prefix in each name that has it, in order. */
    public List<String> suffixes(String prefix) {
        return values.subMap(prefix, prefix + Character.MAX_VALUE).keySet().stream()
                .map(name -> name.substring(prefix.length()))
                .toList();
    }

    /** The names of the things declared under a prefix: {@code api}, for {@code cupo.limit.api.rate}. */
    public NavigableSet<String> groups(String prefix) {
        NavigableSet<String> groups = new TreeSet<>();
        for (String suffix : suffixes(prefix)) {
            int dot = suffix.indexOf('.');
            String group = dot < 0 ? suffix : suffix.substring(0, dot);
            if (Values.isName(group)) {
                groups.add(group);
            } else {
                reject(prefix + suffix, "A name is made of letters, digits, - and _.");
            }
        }
        return groups;
    }

    /** Accepts a property and all those under it unread, because they are another program's to check. */
    public void ignore(String name) {
        known.add(name);
        suffixes(name + ".").forEach(suffix -> known.add(name + "." + suffix));
    }

    /** The names that readers have asked for or offered so far. */
    public Set<String> knownNames() {
        return Set.copyOf(known);
    }

    /** Reports a problem with a property's value. */
    public void fault(String name, String problem) {
        String value = values.get(name);
        fault(name + (value == null ? "" : " = " + quote(name, value)) + ": " + problem);
    }

    /** Reports a problem with a property's name. */
    public void reject(String name, String problem) {
        known.add(name);
        fault(name, problem);
    }

    public void fault(String description) {
        faults.add(description.replaceAll("\\p{Cntrl}+", " "));
    }

    private static String quote(String name, String value) {
        if (name.toLowerCase(Locale.ROOT).matches("(?s).*(secret|token|password)[^.]*")) {
            return "***";
        }
        String safe = StoreOptions.withoutPassword(value);
        return safe.length() > LONGEST_QUOTED_VALUE ? safe.substring(0, LONGEST_QUOTED_VALUE) + "..." : safe;
    }

    /**
     * Ends the reading.
     *
     * @throws PolicyException if anything was wrong
     */
    public void check() {
        List<String> strays =
                values.keySet().stream().filter(name -> !known.contains(name)).toList();
        if (!strays.isEmpty()) {
            NavigableSet<String> valid = new TreeSet<>(known);
            strays.forEach(name -> fault(name, "There is no such property." + suggest(name, candidates(name, valid))));
        }
        if (!faults.isEmpty()) {
            throw new PolicyException(List.copyOf(faults));
        }
    }

    /** A stray name under a limit that exists was meant for that limit, however many others there are. */
    private static NavigableSet<String> candidates(String name, NavigableSet<String> valid) {
        String[] parts = name.split("\\.", 4);
        String group = parts.length < 4 ? "" : parts[0] + "." + parts[1] + "." + parts[2] + ".";
        NavigableSet<String> near = valid.subSet(group, true, group + Character.MAX_VALUE, false);
        return near.isEmpty() || group.isEmpty() ? valid : near;
    }

    /** Suggests one of the names around this one in the alphabet, so that many faults in many limits stay cheap. */
    String suggest(String name, NavigableSet<String> valid) {
        long reach = faults.size() < THOROUGH_FAULTS ? WIDE_REACH : NARROW_REACH;
        return Spelling.suggest(
                name,
                Stream.concat(
                                valid.headSet(name, false).descendingSet().stream()
                                        .limit(reach),
                                valid.tailSet(name, true).stream().limit(reach))
                        .toList());
    }

    /** Offers a name as a correction, although its presence would be a fault. */
    void offer(String name) {
        if (!values.containsKey(name)) {
            known.add(name);
        }
    }
}
