package dev.cupo.cli;

import dev.cupo.http.Components;
import dev.cupo.http.WebPolicy;
import dev.cupo.policy.Values;
import dev.cupo.servlet.Installation;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.Set;

/** Reads an application's policy through the code that a deployment runs, but runs none of the application's. */
final class Application {
    static final String FORMS = "A WAR, an unpacked one, a web.xml or a properties file.";

    private Application() {}

    /**
     * The checked policy.
     *
     * @throws dev.cupo.limit.PolicyException with every fault that it has
     */
    static WebPolicy read(Path file, PrintWriter notes) throws IOException {
        try (WebRoot root = WebRoot.of(file)) {
            return install(root, notes).readPolicy();
        }
    }

    static Installation install(WebRoot root, PrintWriter notes) throws IOException {
        ServletContext context = OfflineContext.of(root);
        Set<Class<?>> annotated = root.annotatedClasses(notes);
        try {
            for (ServletContainerInitializer initializer : ServiceLoader.load(ServletContainerInitializer.class)) {
                initializer.onStartup(annotated, context);
            }
        } catch (ServletException e) {
            throw new IOException(e.getMessage(), e);
        }
        Installation installation = Installation.of(context);
        installation.components(constructed -> new Impostors(root));
        return installation;
    }

    /** Stands in for the classes that the policy names, and checks that they are there if it can. */
    private record Impostors(WebRoot root) implements Components {
        @Override
        public <T> T named(String className, Class<T> type) {
            Values.require(root.mayHave(className), "The application has no such class.");
            return OfflineContext.standIn(type);
        }
    }
}
