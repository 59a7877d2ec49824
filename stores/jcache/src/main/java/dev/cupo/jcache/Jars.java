package dev.cupo.jcache;

import java.net.URLConnection;
import java.util.function.Supplier;

/**
 * Ehcache reads its schemas through {@code jar:} URLs, and the JDK keeps such a jar open for good, past an undeployment.
 * Closing it afterwards could break another reader of the same jar, so the JDK's cache is off for the while.
 */
final class Jars {
    private static final String PROTOCOL = "jar";

    private Jars() {}

    static <T> T uncached(Supplier<T> reading) {
        if (!URLConnection.getDefaultUseCaches(PROTOCOL)) {
            return reading.get();
        }
        URLConnection.setDefaultUseCaches(PROTOCOL, false);
        try {
            return reading.get();
        } finally {
            URLConnection.setDefaultUseCaches(PROTOCOL, true);
        }
    }
}
