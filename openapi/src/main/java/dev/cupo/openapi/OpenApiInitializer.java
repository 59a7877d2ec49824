package dev.cupo.openapi;

import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Offers the application to the filters while it runs. */
public final class OpenApiInitializer implements ServletContainerInitializer {
    @Override
    public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
        Api api = new Api(context);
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
