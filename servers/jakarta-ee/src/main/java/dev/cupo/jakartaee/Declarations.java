package dev.cupo.jakartaee;

import dev.cupo.jaxrs.Hierarchy;
import dev.cupo.jaxrs.RateLimited;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A method and those that it overrides, any of which may carry its annotations. */
final class Declarations {
    private final List<Method> methods;

    Declarations(Class<?> type, Method method) {
        methods = Stream.concat(Stream.of(method), new Hierarchy(type).declarations(method).stream())
                .toList();
    }

    boolean hasOwnLimits() {
        return methods.stream().anyMatch(method -> method.getDeclaredAnnotationsByType(RateLimited.class).length > 0);
    }

    boolean isResourceMethod() {
        return methods.stream().anyMatch(method -> Hierarchy.httpMethod(method) != null);
    }

    /** Whether it is a resource method or a locator. */
    boolean isRouted() {
        return methods.stream().anyMatch(Hierarchy::isRouted);
    }

    /** The position of each {@link Fact} among the parameters. */
    Map<String, Integer> facts() {
        Map<String, Integer> positions = new HashMap<>();
        for (Method method : methods) {
            Parameter[] parameters = method.getParameters();
            for (int i = 0; i < parameters.length; i++) {
                Fact fact = parameters[i].getAnnotation(Fact.class);
                if (fact != null) {
                    positions.putIfAbsent(fact.value(), i);
                }
            }
        }
        return positions;
    }
}
