package dev.cupo.jaxrs;

import dev.cupo.servlet.Bridge;
import dev.cupo.servlet.Installation;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.annotation.HandlesTypes;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Hands an application's annotations to Cupo before it starts. */
@HandlesTypes({RateLimited.class, RateLimited.List.class, Idempotent.class, Path.class, Application.class})
public final class ResourceInitializer implements ServletContainerInitializer {
    /** Where the servlets of JAX-RS runtimes live. */
    private static final List<String> RUNTIMES = List.of(
            "org.glassfish.jersey.",
            "org.jboss.resteasy.",
            "org.apache.cxf.jaxrs.",
            "com.ibm.websphere.jaxrs.",
            "io.openliberty.restfulWS");

    @Override
    public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
        Set<Class<?>> found = classes == null ? Set.of() : classes;
        Catalog.of(context).scan(found);
        IdempotentMethods.scan(found, Installation.of(context));
        // The mounts are read now, because a container may hide its servlets from whoever asks later.
        Installation.of(context).endpoints(new Endpoints(Catalog.of(context), Mount.all(context, found), found)::all);
        Map<String, Boolean> servlets = new ConcurrentHashMap<>();
        Installation.of(context)
                .resources(request -> CupoFeature.isRegistered()
                        && servlets.computeIfAbsent(
                                Bridge.servletName(request),
                                name -> !name.isEmpty()
                                        && isRuntime(request.getServletContext().getServletRegistration(name))));
    }

    static boolean isRuntime(@Nullable ServletRegistration servlet) {
        String className = servlet == null ? null : servlet.getClassName();
        return className != null && (isOfRuntime(className) || extendsRuntime(className));
    }

    private static boolean isOfRuntime(String className) {
        return RUNTIMES.stream().anyMatch(className::startsWith);
    }

    private static boolean extendsRuntime(String className) {
        try {
            Class<?> type =
                    Class.forName(className, false, Thread.currentThread().getContextClassLoader());
            while (type != null && !isOfRuntime(type.getName())) {
                type = type.getSuperclass();
            }
            return type != null;
        } catch (ClassNotFoundException theServersOwn) {
            return false;
        }
    }
}
