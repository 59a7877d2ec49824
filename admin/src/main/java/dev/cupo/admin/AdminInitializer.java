package dev.cupo.admin;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Installs the module in each web application that has this jar. It answers nothing until a property says so. */
public final class AdminInitializer implements ServletContainerInitializer {
    @Override
    public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
        Office office = Office.of(context);
        boolean declared = context.getFilterRegistrations().values().stream()
                .anyMatch(filter -> AdminFilter.class.getName().equals(filter.getClassName()));
        if (!declared) {
            register("dev.cupo.admin", new AdminFilter(), false, context);
        }
        register("dev.cupo.usage", new UsageFilter(office), true, context);
    }

    private static void register(String name, Filter filter, boolean last, ServletContext context) {
        FilterRegistration.Dynamic registration = context.addFilter(name, filter);
        if (registration != null) {
            registration.setAsyncSupported(true);
            registration.addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), last, "/*");
        }
    }
}
