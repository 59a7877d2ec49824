package dev.cupo;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a request, as named strings. It is asked only for what a decision needs, possibly more than once.
 * An empty value is an absent one.
 */
@FunctionalInterface
public interface Facts {

    /** The value, or null if it is absent. */
    @Nullable
    String get(String name);

    static Facts none() {
        return name -> null;
    }

    static Facts of(String name, @Nullable String value) {
        return asked -> name.equals(asked) ? value : null;
    }

    static Facts of(String name1, @Nullable String value1, String name2, @Nullable String value2) {
        return new FewFacts(name1, value1, name2, value2, "", null);
    }

    static Facts of(
            String name1,
            @Nullable String value1,
            String name2,
            @Nullable String value2,
            String name3,
            @Nullable String value3) {
        return new FewFacts(name1, value1, name2, value2, name3, value3);
    }

    /** Facts from names and values in turn. */
    static Facts of(@Nullable String... namesAndValues) {
        if (namesAndValues.length % 2 != 0) {
            throw new IllegalArgumentException("Expected a value for each name, but the last name has none");
        }
        return asked -> {
            for (int i = 0; i < namesAndValues.length; i += 2) {
                if (asked.equals(namesAndValues[i])) {
                    return namesAndValues[i + 1];
                }
            }
            return null;
        };
    }

    static Facts of(Map<String, String> facts) {
        return facts::get;
    }

    /** These facts, with one added or replaced. */
    default Facts with(String name, @Nullable String value) {
        return asked -> name.equals(asked) ? value : get(asked);
    }

    /** These facts, and the others where these are absent. */
    default Facts or(Facts others) {
        return name -> {
            String value = get(name);
            return value == null || value.isEmpty() ? others.get(name) : value;
        };
    }
}
