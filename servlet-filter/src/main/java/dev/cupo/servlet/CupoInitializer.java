package dev.cupo.servlet;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Installs Cupo in each web application that has this jar. */
public final class CupoInitializer implements ServletContainerInitializer {
    private static final String FILTER_NAME = "dev.cupo";

    @Override
    public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
        Installation installation = Installation.of(context);
        // Also where web.xml declares the filter, because a request outside that mapping needs an account too.
        FilterRegistration.Dynamic filter = context.addFilter(FILTER_NAME, new RateLimitFilter());
        if (filter == null) {
            return;
        }
        filter.setAsyncSupported(true);
        filter.addMappingForUrlPatterns(EnumSet.complementOf(EnumSet.of(DispatcherType.INCLUDE)), true, "/*");
        installation.declarations().survey(context, FILTER_NAME);
        installation.ownedByListener();
        context.addListener(new Lifecycle(installation));
    }

    /** A listener, because some servers start filters lazily, and a bad policy must fail the deployment. */
    private record Lifecycle(Installation installation) implements ServletContextListener {
        @Override
        public void contextInitialized(ServletContextEvent event) {
            installation.gate();
        }

        @Override
        public void contextDestroyed(ServletContextEvent event) {
            installation.close();
        }
    }
}
