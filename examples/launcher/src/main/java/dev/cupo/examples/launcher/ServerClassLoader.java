package dev.cupo.examples.launcher;

import java.net.URL;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows a WAR what an installed Tomcat would, and hides the rest of the class path. A test's class path holds the WAR's
 * libraries too, and would make up for one that was not packaged.
 */
final class ServerClassLoader extends ClassLoader {
    private static final List<String> SERVER_PACKAGES = List.of(
            "jakarta.annotation.",
            "jakarta.servlet.",
            "org.apache.catalina.",
            "org.apache.coyote.",
            "org.apache.juli.",
            "org.apache.naming.",
            "org.apache.tomcat.");

    private final List<String> visiblePrefixes;

    ServerClassLoader(Set<Class<?>> shared) {
        super(getPlatformClassLoader());
        visiblePrefixes = Stream.concat(
                        SERVER_PACKAGES.stream(), shared.stream().map(Class::getName))
                .toList();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!isVisible(name)) {
            throw new ClassNotFoundException(name);
        }
        return ServerClassLoader.class.getClassLoader().loadClass(name);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        return isVisible(name.replace('/', '.'))
                ? ServerClassLoader.class.getClassLoader().getResource(name)
                : null;
    }

    private boolean isVisible(String name) {
        return visiblePrefixes.stream().anyMatch(name::startsWith);
    }
}
