package dev.cupo.http.size;

import dev.cupo.errors.Cause;
import dev.cupo.errors.Refusal;
import dev.cupo.http.body.Bound;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The maxima of one {@code cupo.size.<name>}. */
record SizeRule(@Nullable Bound body, List<ArrayLimit> arrays, List<QueryLimit> queries) {

    /** What a rule says when one of its maxima is passed. */
    record Objection(
            String label, @Nullable String code, @Nullable Integer status) {
        Refusal to(Cause cause, long most, @Nullable String field) {
            return Refusal.builder(cause, label)
                    .status(status == null ? cause.status() : status)
                    .code(code)
                    .quota(most)
                    .field(field)
                    .build();
        }
    }

    static SizeRule read(Settings settings, String name, String prefix) {
        Objection objection =
                new Objection(name, settings.text(prefix + "code"), settings.read(prefix + "status", Values::status));
        if (settings.text(prefix + "body") == null
                && settings.suffixes(prefix + "array.").isEmpty()
                && settings.suffixes(prefix + "query.").isEmpty()) {
            settings.fault(prefix + "body", "It is missing. Give body, array.<JSON pointer> or query.<name>.");
        }
        Long bytes = settings.read(prefix + "body", Bound::parse);
        return new SizeRule(
                bytes == null ? null : new Bound(bytes, objection.to(Cause.BODY_TOO_LARGE, bytes, null)),
                each(settings, prefix + "array.", (pointer, most) -> ArrayLimit.of(pointer, most, objection)),
                each(settings, prefix + "query.", (parameter, most) -> QueryLimit.of(parameter, most, objection)));
    }

    private static <T> List<T> each(Settings settings, String prefix, BiFunction<String, Long, T> limit) {
        List<T> limits = new ArrayList<>();
        for (String suffix : settings.suffixes(prefix)) {
            T read =
                    settings.read(prefix + suffix, text -> limit.apply(suffix, Values.number(text, 0, Long.MAX_VALUE)));
            if (read != null) {
                limits.add(read);
            }
        }
        return List.copyOf(limits);
    }
}
