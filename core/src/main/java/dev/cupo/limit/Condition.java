package dev.cupo.limit;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A test of one fact, from {@code when} or {@code unless}.
 *
 * @param values as the policy has them
 */
public record Condition(String fact, List<String> values, Predicate<String> test) {

    public boolean matches(@Nullable String value) {
        return value != null && test.test(value);
    }
}
