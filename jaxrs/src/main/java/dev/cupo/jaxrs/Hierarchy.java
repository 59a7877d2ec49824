package dev.cupo.jaxrs;

import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A class with its superclasses and interfaces. Neither Java nor JAX-RS inherits our annotations, and a proxy hides
 * them, so they are looked for in all of these.
 */
public final class Hierarchy {
    private final Set<Class<?>> types = new LinkedHashSet<>();
    private final Map<Type, Type> typeArguments = new HashMap<>();

    public Hierarchy(Class<?> type) {
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> current = type; current != null && current != Object.class; current = current.getSuperclass()) {
            classes.add(current);
            bind(current.getGenericSuperclass());
        }
        types.addAll(classes);
        classes.forEach(this::addInterfaces);
    }

    private void addInterfaces(Class<?> type) {
        for (Type implemented : type.getGenericInterfaces()) {
            bind(implemented);
            if (types.add(erase(implemented))) {
                addInterfaces(erase(implemented));
            }
        }
    }

    private void bind(@Nullable Type supertype) {
        if (supertype instanceof ParameterizedType parameterized) {
            Type[] variables = erase(parameterized).getTypeParameters();
            for (int i = 0; i < variables.length; i++) {
                typeArguments.put(variables[i], erase(parameterized.getActualTypeArguments()[i]));
            }
        }
    }

    /** The class first, then its superclasses, then the interfaces. */
    public List<Class<?>> types() {
        return List.copyOf(types);
    }

    /** The methods that the types themselves declare, less those that the compiler made. */
    public Stream<Method> methods() {
        return types.stream().flatMap(Hierarchy::declaredMethods);
    }

    /** The HTTP method that this very declaration answers, if it is that of a resource method. */
    public static @Nullable String httpMethod(Method method) {
        return Stream.of(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .map(HttpMethod::value)
                .findFirst()
                .orElse(null);
    }

    /** Whether this very declaration is that of a resource method or of a locator. */
    public static boolean isRouted(Method method) {
        return method.isAnnotationPresent(Path.class) || httpMethod(method) != null;
    }

    /** In an order that does not change from one run to the next. */
    static Stream<Method> declaredMethods(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> !method.isSynthetic())
                .sorted(Comparator.comparing(Method::getName)
                        .thenComparing(method -> Arrays.toString(method.getParameterTypes())));
    }

    /** Each declaration of a method, the one that overrides before those that it overrides. */
    public List<Method> declarations(Method method) {
        List<Method> namesakes = methods()
                .filter(other -> other.getName().equals(method.getName()) && !Modifier.isPrivate(other.getModifiers()))
                .toList();
        // A bridge has lost its generic types, but shares its erased ones with the declaration that it bridges to.
        Set<List<Class<?>>> signatures = new HashSet<>(Set.of(signature(method)));
        namesakes.stream()
                .filter(other -> Arrays.equals(other.getParameterTypes(), method.getParameterTypes()))
                .forEach(other -> signatures.add(signature(other)));
        return namesakes.stream()
                .filter(other -> signatures.contains(signature(other)))
                .toList();
    }

    private List<Class<?>> signature(Method method) {
        return Stream.of(method.getGenericParameterTypes())
                .<Class<?>>map(this::erase)
                .toList();
    }

    private Class<?> erase(Type type) {
        if (type instanceof ParameterizedType parameterized) {
            return erase(parameterized.getRawType());
        }
        if (type instanceof GenericArrayType array) {
            return Array.newInstance(erase(array.getGenericComponentType()), 0).getClass();
        }
        if (type instanceof TypeVariable<?> variable) {
            return erase(typeArguments.getOrDefault(variable, variable.getBounds()[0]));
        }
        return type instanceof Class<?> plain ? plain : Object.class;
    }
}
