package dev.cupo.openapi;

import dev.cupo.jaxrs.Catalog;
import dev.cupo.jaxrs.Catalog.Limits;
import dev.cupo.jaxrs.Hierarchy;
import jakarta.servlet.ServletContext;
import jakarta.ws.rs.Path;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the resource methods behind an operation, which an OpenAPI document does not name. */
final class Resources {
    /** Locators that consume none of the path could otherwise lead to each other for ever. */
    private static final int MOST_EMPTY_LOCATORS = 4;

    /**
     * An operation, as the application has it.
     *
     * @param path within the context
     * @param annotated the limits that annotations apply to it
     */
    record Endpoint(String path, Set<String> annotated) {}

    /** A resource method, or with no HTTP method a locator. */
    private record Branch(Method method, @Nullable String httpMethod, String path) {}

    private final String contextPath;
    private final Catalog catalog;
    private final List<Mount> mounts;
    private final Map<Class<?>, String> roots = new HashMap<>();
    private final Map<Class<?>, List<Branch>> branches = new ConcurrentHashMap<>();

    Resources(ServletContext context, List<Mount> mounts, Set<Class<?>> found) {
        this.contextPath = Shapes.of(context.getContextPath());
        this.catalog = Catalog.of(context);
        this.mounts = mounts;
        for (Class<?> type : found) {
            new Hierarchy(type)
                    .types().stream()
                            .filter(each -> each.isAnnotationPresent(Path.class))
                            .findFirst()
                            .ifPresent(annotated -> roots.put(type, path(annotated)));
        }
        // An implementation speaks for its interface, whose limits it may lift.
        Map.copyOf(roots)
                .forEach((type, path) -> new Hierarchy(type)
                        .types().stream().skip(1).forEach(supertype -> roots.remove(supertype, path)));
    }

    /** Generators write a path from the JAX-RS application's root, the context's or the server's. */
    Endpoint find(String httpMethod, String documented) {
        String shape = Shapes.of(documented);
        return Stream.concat(
                        Stream.of("", contextPath)
                                .flatMap(outer -> mounts.stream()
                                        .flatMap(mount -> Shapes.after(outer + mount.path(), shape)
                                                .flatMap(rest -> find(httpMethod, mount, rest))
                                                .stream())),
                        mounts.stream().flatMap(mount -> find(httpMethod, mount, shape).stream()))
                .findFirst()
                .orElseGet(() -> new Endpoint(shape, Set.of()));
    }

    private Optional<Endpoint> find(String httpMethod, Mount mount, String path) {
        Limits ofApplication = new Limits(catalog.limitsOf(mount.application()), false);
        List<Limits> ofMethods = roots.entrySet().stream()
                .flatMap(root -> Shapes.after(root.getValue(), path).stream()
                        .flatMap(rest -> limits(root.getKey(), httpMethod, rest, 0)))
                .toList();
        Set<String> names = ofMethods.stream()
                .flatMap(limits -> limits.within(ofApplication).names().stream())
                .collect(Collectors.toSet());
        return ofMethods.isEmpty() ? Optional.empty() : Optional.of(new Endpoint(mount.path() + path, names));
    }

    /** One for each method that answers; several do if they differ in their media types. */
    private Stream<Limits> limits(Class<?> type, String httpMethod, String path, int emptyLocators) {
        return branches.computeIfAbsent(type, Resources::branchesOf).stream().flatMap(branch -> {
            if (branch.httpMethod != null) {
                boolean answers = branch.httpMethod.equals(httpMethod) && branch.path.equals(path);
                return answers ? Stream.of(catalog.limitsOf(type, branch.method)) : Stream.empty();
            }
            int empty = branch.path.isEmpty() ? emptyLocators + 1 : 0;
            return Shapes.after(branch.path, path).filter(rest -> empty <= MOST_EMPTY_LOCATORS).stream()
                    .flatMap(rest -> limits(located(branch.method), httpMethod, rest, empty))
                    .map(inner -> inner.within(catalog.limitsOf(type, branch.method)));
        });
    }

    private static List<Branch> branchesOf(Class<?> type) {
        return new Hierarchy(type)
                .methods()
                .filter(Hierarchy::isRouted)
                .map(method -> new Branch(method, Hierarchy.httpMethod(method), path(method)))
                .toList();
    }

    /** A locator returns a resource, or its class. */
    private static Class<?> located(Method locator) {
        return locator.getGenericReturnType() instanceof ParameterizedType returned
                        && returned.getRawType().equals(Class.class)
                        && returned.getActualTypeArguments()[0] instanceof Class<?> resource
                ? resource
                : locator.getReturnType();
    }

    private static String path(AnnotatedElement element) {
        Path path = element.getAnnotation(Path.class);
        return path == null ? "" : Shapes.of(path.value());
    }
}
