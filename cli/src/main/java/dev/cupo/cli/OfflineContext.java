package dev.cupo.cli;

import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** As much of a servlet context as Cupo's initializers need, made from the application's files. */
final class OfflineContext {
    private interface Answer extends Function<Object[], @Nullable Object> {}

    private OfflineContext() {}

    static ServletContext of(WebRoot root) {
        Descriptor descriptor = root.descriptor();
        Map<String, Object> attributes = new HashMap<>();
        Map<String, FilterRegistration> filters = registrations(FilterRegistration.class, descriptor.filters());
        Map<String, Answer> answers = new HashMap<>();
        answers.put("getAttribute", arguments -> attributes.get((String) arguments[0]));
        answers.put("setAttribute", arguments -> attributes.put((String) arguments[0], arguments[1]));
        answers.put("getInitParameter", arguments -> descriptor.parameters().get((String) arguments[0]));
        answers.put(
                "getInitParameterNames",
                none -> Collections.enumeration(descriptor.parameters().keySet()));
        answers.put("getFilterRegistration", arguments -> filters.get((String) arguments[0]));
        answers.put("getFilterRegistrations", none -> filters);
        answers.put("getServletRegistrations", none -> registrations(ServletRegistration.class, descriptor.servlets()));
        answers.put("getResourceAsStream", arguments -> root.open((String) arguments[0]));
        answers.put("getClassLoader", none -> root.loader());
        answers.put("getContextPath", none -> "");
        answers.put("getServerInfo", none -> "offline");
        return answering(ServletContext.class, answers);
    }

    private static <T> Map<String, T> registrations(Class<T> type, List<Descriptor.Declared> all) {
        Map<String, T> byName = new HashMap<>();
        for (Descriptor.Declared declared : all) {
            Map<String, Answer> answers = Map.of(
                    "getName", none -> declared.name(),
                    "getClassName", none -> declared.className(),
                    "getInitParameters", none -> declared.parameters(),
                    "getInitParameter", arguments -> declared.parameters().get((String) arguments[0]),
                    "getMappings", none -> declared.mappings());
            byName.put(declared.name(), answering(type, answers));
        }
        return byName;
    }

    /** An object that does nothing. */
    static <T> T standIn(Class<T> type) {
        return answering(type, Map.of());
    }

    private static <T> T answering(Class<T> type, Map<String, Answer> answers) {
        return type.cast(Proxy.newProxyInstance(
                OfflineContext.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Answer answer = answers.get(method.getName());
                    return answer != null ? answer.apply(arguments) : nothing(method.getReturnType());
                }));
    }

    private static @Nullable Object nothing(Class<?> type) {
        if (type.isPrimitive()) {
            return type == void.class ? null : Array.get(Array.newInstance(type, 1), 0);
        }
        return type.isInterface() ? standIn(type) : null;
    }
}
