package dev.cupo.jaxrs;

import dev.cupo.http.Endpoint;
import dev.cupo.jaxrs.Catalog.Limits;
import jakarta.ws.rs.Path;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists an application's resource methods from its classes, for whatever describes it. For adapters. */
public final class Endpoints {
    /** Locators that lead to each other have paths without end. */
    private static final int MOST_VISITS_TO_A_CLASS = 2;

    private static final int MOST_STEPS = 100_000;

    /** A way from a mount to the last of these classes, and the limits of the locators along it. */
    private record Trail(Mount mount, String template, List<Class<?>> classes, Limits limits) {}

    private final Catalog catalog;
    private final List<Mount> mounts;
    private final Set<Class<?>> found;
    private volatile @Nullable List<Endpoint> all;

    Endpoints(Catalog catalog, List<Mount> mounts, Set<Class<?>> found) {
        this.catalog = catalog;
        this.mounts = mounts;
        this.found = found;
    }

    /** Those that a request would reach: several, if they differ only in their media types. */
    public static List<Endpoint> answering(List<Endpoint> endpoints, String method, String decodedPath) {
        Comparator<Endpoint> precedence = Comparator.comparing(Endpoints::templateOf, Template.PRECEDENCE);
        List<Endpoint> matching = endpoints.stream()
                .filter(endpoint -> {
                    String rest = templateOf(endpoint).rest(decodedPath);
                    return rest != null && rest.length() <= 1;
                })
                .sorted(precedence)
                .toList();
        return matching.stream()
                .filter(endpoint -> precedence.compare(endpoint, matching.get(0)) == 0)
                .filter(endpoint -> endpoint.method().equals(method)
                        || (method.equals("HEAD") && endpoint.method().equals("GET")))
                .toList();
    }

    private static Template templateOf(Endpoint endpoint) {
        return Template.of(endpoint.mount() + endpoint.template());
    }

    /** In order of path. A class does not say which application has it, so each is listed under every mount. */
    List<Endpoint> all() {
        List<Endpoint> known = all;
        if (known == null) {
            known = walk();
            all = known;
        }
        return known;
    }

    private List<Endpoint> walk() {
        List<Trail> trails = new ArrayList<>();
        roots().forEach((type, path) -> mounts.forEach(mount -> trails.add(
                new Trail(mount, path, List.of(type), new Limits(catalog.limitsOf(mount.application()), false)))));
        List<Endpoint> endpoints = new ArrayList<>();
        for (int step = 0; step < trails.size() && step < MOST_STEPS; step++) {
            try {
                follow(trails.get(step), trails, endpoints);
            } catch (LinkageError | TypeNotPresentException lacksOptionalDependency) {
                // No runtime can serve such a class either.
            }
        }
        return endpoints.stream()
                .distinct()
                .sorted(Comparator.comparing(Endpoint::mount)
                        .thenComparing(Endpoint::path)
                        .thenComparing(Endpoint::method))
                .toList();
    }

    private Map<Class<?>, String> roots() {
        Map<Class<?>, String> roots = new HashMap<>();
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
        return roots;
    }

    private void follow(Trail trail, List<Trail> trails, List<Endpoint> endpoints) {
        Class<?> type = trail.classes.get(trail.classes.size() - 1);
        for (Method method :
                new Hierarchy(type).methods().filter(Hierarchy::isRouted).toList()) {
            String template = trail.template + path(method);
            Limits limits = catalog.limitsOf(type, method).within(trail.limits);
            String httpMethod = Hierarchy.httpMethod(method);
            if (httpMethod != null) {
                endpoints.add(new Endpoint(
                        httpMethod,
                        trail.mount.path(),
                        Template.plain(template),
                        template,
                        Set.copyOf(limits.names()),
                        Set.copyOf(catalog.limitsOf(trail.mount.application()))));
            } else if (Collections.frequency(trail.classes, located(method)) < MOST_VISITS_TO_A_CLASS) {
                List<Class<?>> classes = Stream.<Class<?>>concat(trail.classes.stream(), Stream.of(located(method)))
                        .toList();
                trails.add(new Trail(trail.mount, template, classes, limits));
            }
        }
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
        return path == null ? "" : Template.normal(path.value());
    }
}
