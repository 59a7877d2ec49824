package dev.cupo.servlet;

import dev.cupo.http.Components;
import dev.cupo.policy.Values;
import jakarta.servlet.ServletContext;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes one instance of each class that the policy names, by a constructor that takes the context or nothing. */
final class ConstructedComponents implements Components {
    private final ServletContext context;
    private final ClassLoader loader;
    private final Map<String, Object> instances = new ConcurrentHashMap<>();

    ConstructedComponents(ServletContext context, ClassLoader loader) {
        this.context = context;
        this.loader = loader;
    }

    @Override
    public <T> T named(String className, Class<T> type) {
        try {
            Class<?> named = Class.forName(className, false, loader);
            Values.require(type.isAssignableFrom(named), "Expected a class that implements " + type.getName() + ".");
            return type.cast(instances.computeIfAbsent(className, absent -> construct(named)));
        } catch (ClassNotFoundException | LinkageError e) {
            throw new IllegalArgumentException(
                    "Expected the full name of a class that implements " + type.getName() + ", but: " + e, e);
        }
    }

    private Object construct(Class<?> type) {
        try {
            for (Constructor<?> constructor : type.getConstructors()) {
                if (Arrays.equals(constructor.getParameterTypes(), new Class<?>[] {ServletContext.class})) {
                    return constructor.newInstance(context);
                }
            }
            return type.getConstructor().newInstance();
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException("Its constructor threw " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    "Expected a public class whose public constructor takes a ServletContext, or nothing.", e);
        }
    }
}
