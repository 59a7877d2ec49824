package dev.cupo.store.spi;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The properties that all of a policy's stores share. They are fixed for as long as the application runs.
 *
 * @param location the default store
 * @param directory where the embedded store keeps what lasts; null for nowhere
 * @param maxKeys the most keys that one limit has in memory; null to go by the size of the heap
 * @param provider the class name of a JCache provider
 * @param uri the configuration of a JCache provider
 */
public record StoreOptions(
        String location,
        String namespace,
        String secret,
        @Nullable Path directory,
        @Nullable Long maxKeys,
        @Nullable String provider,
        @Nullable String uri,
        Duration timeout) {

    public static final String MEMORY = "memory";

    public StoreOptions withDirectory(@Nullable Path other) {
        return new StoreOptions(location, namespace, secret, other, maxKeys, provider, uri, timeout);
    }

    /** A location, or any other text, without the credentials of the URLs in it. */
    public static String withoutPassword(String text) {
        // Options go first, because an @ in one would pass for the end of the credentials.
        return text.replaceAll("(?i)([?&][\\w-]*password=)[^&]*", "$1***")
                .replaceAll("://.*@", "://***@")
                .replaceAll("(?i)(password=)[^&]*", "$1***");
    }

    @Override
    public String toString() {
        return withoutPassword(location) + " in the namespace " + namespace;
    }
}
