package dev.cupo.errors;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adds the application's own members to the JSON body of a refusal. It must be thread-safe. */
@FunctionalInterface
public interface BodyHook {

    /**
     * Returns members for the top level of the body. Values are strings, numbers, booleans, nulls, maps and
     * collections; anything else is written as its text. A map under the name of one of the style's objects, such as
     * {@code error}, adds to that object. The style's own members are never replaced.
     *
     * <p>If this method throws, the refusal is sent without the members, and the first such failure is logged.
     *
     * @param facts gives a fact of the request by its name, or null if it is absent
     */
    Map<String, Object> members(Refusal refusal, UnaryOperator<@Nullable String> facts);
}
