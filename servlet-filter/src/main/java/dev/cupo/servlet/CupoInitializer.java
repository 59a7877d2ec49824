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
    @Override
    public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
        if (!register(Declarations.OPENER, false, context)) {
            return;
        }
        Installation installation = Installation.of(context);
        installation.declarations().survey(context);
        register(Declarations.AUTOMATIC, true, context);
        installation.declarations().automaticIsPlaced();
        registerCloser(context, installation.declarations());
        installation.ownedByListener();
        context.addListener(new Lifecycle(installation));
    }

    /** By each servlet's name, because servers differ on the name {@code *}. */
    private static void registerCloser(ServletContext context, Declarations declarations) {
        Set<String> servlets = Set.copyOf(context.getServletRegistrations().keySet());
        boolean hasOtherFilters = context.getFilterRegistrations().size() > 2;
        if (hasOtherFilters && !servlets.isEmpty()) {
            FilterRegistration.Dynamic filter = context.addFilter(Declarations.CLOSER, new RateLimitFilter());
            filter.setAsyncSupported(true);
            filter.addMappingForServletNames(
                    EnumSet.of(DispatcherType.REQUEST, DispatcherType.FORWARD), true, servlets.toArray(String[]::new));
            declarations.closerIsPlaced(servlets);
        }
    }

    /** Returns false if it is already registered. */
    private static boolean register(String name, boolean last, ServletContext context) {
        FilterRegistration.Dynamic filter = context.addFilter(name, new RateLimitFilter());
        if (filter != null) {
            filter.setAsyncSupported(true);
            filter.addMappingForUrlPatterns(EnumSet.complementOf(EnumSet.of(DispatcherType.INCLUDE)), last, "/*");
        }
        return filter != null;
    }

    /** A listener, because some servers start filters lazily, and a bad policy must fail the deployment. */
    private static final class Lifecycle implements ServletContextListener {
        private final Installation installation;

        Lifecycle(Installation installation) {
            this.installation = installation;
        }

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
