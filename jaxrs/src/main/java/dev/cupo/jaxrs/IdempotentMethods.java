package dev.cupo.jaxrs;

import dev.cupo.http.idempotency.IdempotencyRules;
import dev.cupo.servlet.Installation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds {@link Idempotent} annotations. */
final class IdempotentMethods {
    private IdempotentMethods() {}

    /** The rule of the nearest annotation: on the method, on what it overrides, then on the class and its supertypes. */
    static @Nullable String ruleOf(Class<?> type, Method method) {
        Hierarchy hierarchy = new Hierarchy(type);
        return Stream.<AnnotatedElement>concat(hierarchy.declarations(method).stream(), hierarchy.types().stream())
                .map(IdempotentMethods::ruleOn)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable String ruleOn(AnnotatedElement element) {
        Idempotent annotation = element.getDeclaredAnnotation(Idempotent.class);
        return annotation == null ? null : annotation.value().strip();
    }

    /** Has the policy checked for the rules that these classes name. A rule that is named needs no paths. */
    static void scan(Collection<Class<?>> found, Installation installation) {
        Map<String, String> uses = new TreeMap<>();
        found.stream()
                .flatMap(type -> new Hierarchy(type).types().stream())
                .distinct()
                .flatMap(type -> elements(type).stream())
                .forEach(element -> uses.compute(element.toString(), (place, none) -> ruleOn(element)));
        installation.check((settings, policy) -> uses.forEach((place, rule) -> {
            if (!settings.groups(IdempotencyRules.PREFIX).contains(rule)) {
                settings.fault("@Idempotent on " + place + ": " + IdempotencyRules.noSuchRule(rule));
            }
        }));
        installation.check((settings, policy) -> IdempotencyRules.checkApplied(settings, uses.values()));
    }

    private static List<AnnotatedElement> elements(Class<?> type) {
        try {
            return Stream.<AnnotatedElement>concat(Stream.of(type), Hierarchy.declaredMethods(type))
                    .toList();
        } catch (LinkageError lacksOptionalDependency) {
            return List.of();
        }
    }
}
