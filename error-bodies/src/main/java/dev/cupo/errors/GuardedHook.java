package dev.cupo.errors;

import java.lang.System.Logger.Level;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The application's hook, kept from spoiling a refusal: what it returns is valid JSON, and it never throws. */
final class GuardedHook implements BodyHook {
    private static final int MAX_DEPTH = 32;

    private final BodyHook hook;
    private final AtomicBoolean failureLogged = new AtomicBoolean();

    GuardedHook(BodyHook hook) {
        this.hook = hook;
    }

    @Override
    public Map<String, Object> members(Refusal refusal, UnaryOperator<@Nullable String> facts) {
        try {
            return object(hook.members(refusal, facts), 1);
        } catch (RuntimeException e) {
            if (!failureLogged.getAndSet(true)) {
                String message = "The body hook " + hook.getClass().getName()
                        + " failed, so a refusal went without its members. Later failures are not logged.";
                System.getLogger(ErrorBodies.class.getName()).log(Level.WARNING, message, e);
            }
            return Map.of();
        }
    }

    private static Map<String, Object> object(Map<?, ?> map, int depth) {
        Map<String, Object> object = new LinkedHashMap<>();
        map.forEach((name, member) -> object.put(String.valueOf(name), value(member, depth + 1)));
        return object;
    }

    private static @Nullable Object value(@Nullable Object value, int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("Members are nested more than " + MAX_DEPTH + " deep");
        } else if (value == null || value instanceof Boolean || value instanceof Integer || value instanceof Long) {
            return value;
        } else if (value instanceof Number number) {
            // JSON has no NaN and no infinity.
            return Double.isFinite(number.doubleValue()) ? new BigDecimal(number.toString()) : null;
        } else if (value instanceof Map<?, ?> map) {
            return object(map, depth);
        } else if (value instanceof Collection<?> items) {
            List<@Nullable Object> array = new ArrayList<>();
            items.forEach(item -> array.add(value(item, depth + 1)));
            return array;
        }
        return value.toString();
    }
}
