package dev.cupo.servlet;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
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
    @Override
    public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
        if (context.getFilterRegistration(Lineup.OPENER) != null) {
            return;
        }
        EnumSet<DispatcherType> dispatches = EnumSet.complementOf(EnumSet.of(DispatcherType.INCLUDE));
        add(Lineup.OPENER, new RateLimitFilter(), context).addMappingForUrlPatterns(dispatches, false, "/*");
        add(Lineup.AUTOMATIC, new RateLimitFilter(), context).addMappingForUrlPatterns(dispatches, true, "/*");
        Installation installation = Installation.of(context);
        installation.lineup().automaticIsPlaced(context);
        installation.ownedByListener();
        context.addListener(new Lifecycle(installation, ClosingFilter.register(Lineup.CLOSER, context)));
        if (Hosts.isPayara()) {
            context.addListener(new PayaraErrorPages(installation));
        }
    }

    static FilterRegistration add(String name, Filter filter, ServletContext context) {
        FilterRegistration.Dynamic registration = context.addFilter(name, filter);
        registration.setAsyncSupported(true);
        return registration;
    }

    /** A listener, because some servers start filters lazily, and a bad policy must fail the deployment. */
    private static final class Lifecycle implements ServletContextListener {
        private final Installation installation;
        private final Runnable mapCloser;

        Lifecycle(Installation installation, Runnable mapCloser) {
            this.installation = installation;
            this.mapCloser = mapCloser;
        }

        @Override
        public void contextInitialized(ServletContextEvent event) {
            // Only now, behind whatever the other initializers and the application's listeners have registered.
            mapCloser.run();
            installation.gate();
        }

        @Override
        public void contextDestroyed(ServletContextEvent event) {
            installation.close();
        }
    }
}
