package dev.cupo.jaxrs;

import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Where a JAX-RS application is, within the context. */
record Mount(String path, Class<?> application) {

    /** A mapping in {@code web.xml} beats {@code @ApplicationPath}. */
    static List<Mount> all(ServletContext context, Set<Class<?>> found) {
        Map<String, Class<?>> applications = new HashMap<>();
        found.stream()
                .filter(Application.class::isAssignableFrom)
                .forEach(type -> applications.put(type.getName(), type));
        applications.put(Application.class.getName(), Application.class);
        List<Mount> mounts = new ArrayList<>();
        for (ServletRegistration servlet : context.getServletRegistrations().values()) {
            String name = Objects.requireNonNullElse(
                            servlet.getInitParameter("jakarta.ws.rs.Application"), servlet.getName())
                    .strip();
            if (applications.containsKey(name) || ResourceInitializer.isRuntime(servlet)) {
                Class<?> application = applications.getOrDefault(name, Application.class);
                servlet.getMappings().forEach(mapping -> mounts.add(at(mapping, application)));
            }
        }
        for (Class<?> application : applications.values()) {
            ApplicationPath path = application.getAnnotation(ApplicationPath.class);
            if (path != null && mounts.stream().noneMatch(mount -> mount.application.equals(application))) {
                mounts.add(at(path.value(), application));
            }
        }
        return mounts.isEmpty() ? List.of(at("", Application.class)) : mounts;
    }

    private static Mount at(String mapping, Class<?> application) {
        return new Mount(Template.normal(mapping.replace("*", "")), application);
    }
}
