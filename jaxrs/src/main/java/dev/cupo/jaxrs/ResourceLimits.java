package dev.cupo.jaxrs;

import dev.cupo.jaxrs.Catalog.Limits;
import dev.cupo.servlet.Bridge;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.UriInfo;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Adds up the annotations of one {@code Application} that a request meets, from the method outwards. */
final class ResourceLimits {
    private record Endpoint(Class<?> type, Method method) {}

    /** What applies to a request: the names of limits, and of the idempotency rule that its method has, if any. */
    record Applied(List<String> limits, @Nullable String idempotency) {}

    private record Known(Limits own, Applied withoutLocators) {}

    private final Catalog catalog;
    private final Locators locators;
    private final Limits ofApplication;
    private final Map<Endpoint, Known> endpoints = new ConcurrentHashMap<>();

    ResourceLimits(HttpServletRequest request, Application application) {
        catalog = Catalog.of(request.getServletContext());
        locators = new Locators(catalog);
        ofApplication = new Limits(catalog.limitsOf(applicationClass(request).orElseGet(application::getClass)), false);
    }

    /** Runtimes inject a wrapper, but the servlet has the real class as its parameter or as its name. */
    private static Optional<Class<?>> applicationClass(HttpServletRequest request) {
        String servlet = Bridge.servletName(request);
        ServletRegistration registration =
                servlet.isEmpty() ? null : request.getServletContext().getServletRegistration(servlet);
        String parameter = registration == null ? null : registration.getInitParameter(Application.class.getName());
        try {
            String name = parameter != null ? parameter.strip() : servlet;
            return Optional.of(Class.forName(name, false, Thread.currentThread().getContextClassLoader()));
        } catch (ClassNotFoundException namedOtherwise) {
            return Optional.empty();
        }
    }

    Applied of(@Nullable Class<?> type, @Nullable Method method, UriInfo uri) {
        if (type == null || method == null) {
            return new Applied(List.of(), null);
        }
        Known known = endpoints.computeIfAbsent(new Endpoint(type, method), this::learn);
        List<Limits> outer = known.own.liftsOuter() ? List.of() : locators.passedBy(uri);
        return outer.isEmpty()
                ? known.withoutLocators
                : new Applied(sum(known.own, outer), known.withoutLocators.idempotency);
    }

    private Known learn(Endpoint endpoint) {
        Limits own = catalog.limitsOf(endpoint.type, endpoint.method);
        return new Known(
                own, new Applied(sum(own, List.of()), IdempotentMethods.ruleOf(endpoint.type, endpoint.method)));
    }

    private List<String> sum(Limits own, List<Limits> outer) {
        Limits sum = own;
        for (int i = outer.size() - 1; i >= 0; i--) {
            sum = sum.within(outer.get(i));
        }
        return sum.within(ofApplication).names();
    }
}
