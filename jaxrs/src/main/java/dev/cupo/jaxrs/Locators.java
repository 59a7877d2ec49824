package dev.cupo.jaxrs;

import dev.cupo.jaxrs.Catalog.Limits;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.UriInfo;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sub-resource locators that a request went through. JAX-RS tells only which objects it met, so their
 * templates are matched again here, by the specification's rules, but only where a locator has limits.
 */
final class Locators {
    /** A locator with its limits, or a sub-resource method, which ends the search. */
    private record Branch(Template template, @Nullable Limits limits) {}

    private record Resource(@Nullable Template template, List<Branch> branches, boolean hasLimitedLocator) {}

    private static final Comparator<Branch> PRECEDENCE =
            Comparator.comparing(Branch::template, Template.PRECEDENCE).thenComparing(branch -> branch.limits != null);

    private final Catalog catalog;
    private final Map<Class<?>, Resource> resources = new ConcurrentHashMap<>();

    Locators(Catalog catalog) {
        this.catalog = catalog;
    }

    /** The limits of each locator, outermost first. */
    List<Limits> passedBy(UriInfo uri) {
        List<Object> met = uri.getMatchedResources();
        for (Object instance : met) {
            if (resource(instance).hasLimitedLocator) {
                return follow(new ArrayList<>(met), path(uri));
            }
        }
        return List.of();
    }

    private List<Limits> follow(List<Object> met, String path) {
        Collections.reverse(met);
        Template root = resource(met.get(0)).template;
        String rest = root == null ? path : root.rest(path);
        List<Limits> passed = new ArrayList<>();
        for (int i = 0; i < met.size() && rest != null; i++) {
            String remaining = rest;
            Branch taken = resource(met.get(i)).branches.stream()
                    .filter(branch -> leadsOn(branch, remaining))
                    .findFirst()
                    .orElse(null);
            // Nothing is left of the path at the last resource, yet a locator of "/" would match that.
            if (taken == null || taken.limits == null || (i == met.size() - 1 && i > 0 && remaining.length() <= 1)) {
                break;
            }
            passed.add(taken.limits);
            rest = taken.template.rest(remaining);
        }
        return passed;
    }

    private static boolean leadsOn(Branch branch, String path) {
        String rest = branch.template.rest(path);
        return rest != null && (branch.limits != null || rest.length() <= 1);
    }

    private static String path(UriInfo uri) {
        return uri.getPathSegments().stream()
                .map(segment -> "/" + segment.getPath().replace("/", "%2F"))
                .collect(Collectors.joining());
    }

    private Resource resource(Object instance) {
        return resources.computeIfAbsent(
                instance instanceof Class<?> type ? type : instance.getClass(), this::describe);
    }

    private Resource describe(Class<?> type) {
        Hierarchy hierarchy = new Hierarchy(type);
        List<Branch> branches = new ArrayList<>();
        for (Method method : hierarchy
                .methods()
                .filter(each -> each.isAnnotationPresent(Path.class))
                .toList()) {
            branches.add(new Branch(
                    template(method), Hierarchy.httpMethod(method) != null ? null : catalog.limitsOf(type, method)));
        }
        branches.sort(PRECEDENCE);
        return new Resource(
                hierarchy.types().stream()
                        .filter(each -> each.isAnnotationPresent(Path.class))
                        .findFirst()
                        .map(Locators::template)
                        .orElse(null),
                branches,
                branches.stream()
                        .map(Branch::limits)
                        .anyMatch(limits -> limits != null
                                && (limits.liftsOuter() || !limits.names().isEmpty())));
    }

    private static Template template(AnnotatedElement element) {
        return Template.of(element.getAnnotation(Path.class).value());
    }
}
