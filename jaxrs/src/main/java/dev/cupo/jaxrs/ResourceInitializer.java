package dev.cupo.jaxrs;

import dev.cupo.servlet.Installation;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.annotation.HandlesTypes;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Hands an application's annotations to Cupo before it starts. */
@HandlesTypes({RateLimited.class, RateLimited.List.class, Idempotent.class, Path.class})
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
        Catalog.of(context).scan(classes == null ? Set.of() : classes);
        IdempotentMethods.scan(classes == null ? Set.of() : classes, Installation.of(context));
        Map<String, Boolean> servlets = new ConcurrentHashMap<>();
        Installation.of(context).resources(request -> {
            HttpServletMapping mapping = request.getHttpServletMapping();
            String servlet = mapping == null ? null : mapping.getServletName();
            return servlet != null
                    && CupoFeature.isRegistered()
                    && servlets.computeIfAbsent(
                            servlet,
                            name -> isRuntime(request.getServletContext().getServletRegistration(name)));
        });
    }

    /** For adapters: whether a servlet is that of a JAX-RS runtime. */
    public static boolean isRuntime(@Nullable ServletRegistration servlet) {
        String className = servlet == null ? null : servlet.getClassName();
        return className != null && RUNTIMES.stream().anyMatch(className::startsWith);
    }
}
