package dev.cupo.jakartaee;

import dev.cupo.servlet.Installation;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** Gives Cupo the application's beans, its MicroProfile Config and the server's threads, before it starts. */
public final class JakartaEeInitializer implements ServletContainerInitializer {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final String THREADS = "java:comp/DefaultManagedThreadFactory";

    @Override
    @SuppressWarnings("BanJNDI") // The name is a constant, and the server's own.
    public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
        Installation installation = Installation.of(context);
        CDI.current().select(WebApplication.class).get().attach(context);
        try {
            installation.threads(InitialContext.<ThreadFactory>doLookup(THREADS));
        } catch (NamingException e) {
            LOG.log(Level.WARNING, "Cupo uses threads of its own, for want of " + THREADS + ": " + e);
        }
        if (hasConfig(context.getClassLoader())) {
            MicroProfileConfig.addTo(installation, context.getClassLoader());
        }
    }

    private static boolean hasConfig(ClassLoader loader) {
        try {
            Class.forName("org.eclipse.microprofile.config.ConfigProvider", false, loader);
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
