package dev.cupo.openapi;

import dev.cupo.jaxrs.RateLimited;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.HandlesTypes;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Learns the application's resources, and offers it to the filters while it runs. */
@HandlesTypes({Path.class, Application.class, RateLimited.class, RateLimited.List.class})
public final class OpenApiInitializer implements ServletContainerInitializer {
    @Override
    public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
        Set<Class<?>> found = Objects.requireNonNullElse(classes, Set.of());
        Api api = new Api(context, new Resources(context, Mount.all(context, found), found));
        context.addListener(new ServletContextListener() {
            @Override
            public void contextInitialized(ServletContextEvent event) {
                Rendezvous.started(api);
            }

            @Override
            public void contextDestroyed(ServletContextEvent event) {
                Rendezvous.stopped(api);
            }
        });
    }
}
