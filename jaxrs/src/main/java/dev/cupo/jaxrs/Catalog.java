package dev.cupo.jaxrs;

import dev.cupo.servlet.Installation;
import jakarta.servlet.ServletContext;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** An application's annotations: it names the limits that they declare, and hands those to the policy. For adapters. */
public final class Catalog {
    private static final String ATTRIBUTE = Catalog.class.getName();

    /**
     * The limits of a method, by name.
     *
     * @param liftsOuter whether those of locators and the application are lifted
     */
    public record Limits(List<String> names, boolean liftsOuter) {
        /** These, with those of the locator or the application that leads to the method. */
        public Limits within(Limits outer) {
            return liftsOuter
                    ? this
                    : new Limits(
                            Stream.concat(names.stream(), outer.names.stream()).toList(), outer.liftsOuter);
        }
    }

    private final Installation installation;
    private final Map<AnnotatedElement, List<String>> names = new ConcurrentHashMap<>();
    private final Map<String, Map<String, String>> declared = new HashMap<>();
    private final Set<String> titles = new HashSet<>();
    private final List<String> faults = new CopyOnWriteArrayList<>();
    private final Lock lock = new ReentrantLock();

    private Catalog(Installation installation) {
        this.installation = installation;
        installation.check((settings, policy) -> faults.forEach(settings::fault));
    }

    public static synchronized Catalog of(ServletContext context) {
        if (context.getAttribute(ATTRIBUTE) instanceof Catalog catalog) {
            return catalog;
        }
        Catalog catalog = new Catalog(Installation.of(context));
        context.setAttribute(ATTRIBUTE, catalog);
        return catalog;
    }

    /** Takes in what the container found before the engine starts, so that any fault fails the deployment. */
    void scan(Collection<Class<?>> found) {
        List<Class<?>> types = found.stream()
                .flatMap(type -> new Hierarchy(type).types().stream())
                .distinct()
                .filter(Catalog::isAnnotated)
                .sorted(Comparator.comparing(Class::getName))
                .toList();
        // Classes with one simple name all go by their full names.
        Set<String> seen = new HashSet<>();
        types.stream().map(Class::getSimpleName).filter(name -> !seen.add(name)).forEach(titles::add);
        types.forEach(this::enter);
        Map<AnnotatedElement, List<String>> scanned = Map.copyOf(names);
        installation.check((settings, policy) -> scanned.forEach((element, limits) -> limits.stream()
                .filter(limit -> !policy.limits().containsKey(limit))
                .forEach(limit -> settings.fault("@RateLimited on " + element + ": "
                        + policy.noSuchLimit(limit).getMessage()))));
    }

    /** Whether the type itself, or a method that it declares, has limits. */
    public static boolean isAnnotated(Class<?> type) {
        try {
            return elements(type)
                    .anyMatch(element -> element.getDeclaredAnnotationsByType(RateLimited.class).length > 0);
        } catch (LinkageError lacksOptionalDependency) {
            return false;
        }
    }

    private static Stream<AnnotatedElement> elements(Class<?> type) {
        return Stream.concat(Stream.of(type), Hierarchy.declaredMethods(type));
    }

    /** The limits of a class and its supertypes. */
    public List<String> limitsOf(Class<?> type) {
        return new Hierarchy(type)
                .types().stream()
                        .flatMap(each -> namesOn(each, each).stream())
                        .distinct()
                        .toList();
    }

    /** The limits of a method as this class has it, the class's own included. This is slow: keep the answer. */
    public Limits limitsOf(Class<?> type, Method method) {
        Set<String> limits = new LinkedHashSet<>();
        for (Method declaration : new Hierarchy(type).declarations(method)) {
            limits.addAll(namesOn(declaration, declaration.getDeclaringClass()));
            if (declaration.isAnnotationPresent(NotRateLimited.class)) {
                return new Limits(List.copyOf(limits), true);
            }
        }
        limits.addAll(limitsOf(type));
        return new Limits(List.copyOf(limits), false);
    }

    private List<String> namesOn(AnnotatedElement element, Class<?> owner) {
        lock.lock();
        try {
            if (!names.containsKey(owner) && isAnnotated(owner)) {
                enter(owner);
            }
            return names.getOrDefault(element, List.of());
        } finally {
            lock.unlock();
        }
    }

    private void enter(Class<?> type) {
        String title = titles.add(type.getSimpleName()) ? type.getSimpleName() : type.getName();
        Map<String, String> properties = new HashMap<>();
        Map<String, Integer> uses = new HashMap<>();
        Map<AnnotatedElement, List<String>> entered = new HashMap<>();
        elements(type).forEach(element -> {
            List<String> limits = new ArrayList<>();
            for (RateLimited annotation : element.getDeclaredAnnotationsByType(RateLimited.class)) {
                Stream.of(annotation.value()).map(String::strip).forEach(limits::add);
                Map<String, String> attributes = InPlace.attributes(annotation);
                if (!attributes.isEmpty()) {
                    String name = annotation.name().isBlank()
                            ? defaultName(title, element, uses)
                            : annotation.name().strip();
                    if (!declared.computeIfAbsent(name, absent -> attributes).equals(attributes)) {
                        faults.add("@RateLimited on " + element + ": Another annotation declares " + name
                                + " differently. Refer to it as @RateLimited(\"" + name + "\").");
                    }
                    attributes.forEach(
                            (attribute, value) -> properties.put("cupo.limit." + name + "." + attribute, value));
                    limits.add(name);
                }
            }
            entered.put(element, List.copyOf(limits));
        });
        installation.declare(properties);
        names.putAll(entered);
    }

    /** Overloads and repeated annotations are numbered from the second on. */
    private static String defaultName(String title, AnnotatedElement element, Map<String, Integer> uses) {
        String name =
                (element instanceof Method method ? title + "-" + method.getName() : title).replaceAll("[^\\w-]", "_");
        int use = uses.merge(name, 1, Integer::sum);
        return use == 1 ? name : name + "-" + use;
    }
}
