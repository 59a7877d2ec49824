package dev.cupo.jcache;

import java.lang.System.Logger.Level;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.configuration.OptionalFeature;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/**
 * A provider and its configuration, used as the standard describes; subclasses know where one departs from it. The
 * provider is a new instance, not the one that {@link javax.cache.Caching} hands out, so closing it closes none of the
 * application's or the server's cache managers.
 */
sealed class Vendor permits EhcacheVendor, HazelcastVendor {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final String CAFFEINE = "com.github.benmanes.caffeine.";
    private static final String HAZELCAST = "com.hazelcast.";

    final CachingProvider provider;

    private final @Nullable URI uri;

    Vendor(CachingProvider provider, @Nullable URI uri) {
        this.provider = provider;
        this.uri = uri;
    }

    /**
     * Starts nothing yet.
     *
     * @throws IllegalArgumentException if the provider or its file is missing
     */
    static Vendor named(String name, @Nullable String configuration) {
        CachingProvider provider = instantiate(name);
        URI uri = configuration == null ? null : parse(configuration);
        URI file = uri == null ? null : locate(uri);
        if (name.equals(EhcacheVendor.PROVIDER)) {
            return new EhcacheVendor(provider, file);
        }
        if (!name.startsWith(HAZELCAST)) {
            return new Vendor(provider, uri);
        }
        if (uri == null) {
            // Its default configuration joins whichever cluster answers a multicast.
            throw new IllegalArgumentException("Hazelcast needs cupo.store.uri:"
                    + " the name of a running instance, or a configuration that starts with classpath: or file:.");
        }
        return new HazelcastVendor(provider, uri);
    }

    static ClassLoader loader() {
        return Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Vendor.class.getClassLoader());
    }

    private static CachingProvider instantiate(String name) {
        try {
            return Class.forName(name, true, loader())
                    .asSubclass(CachingProvider.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
            throw new IllegalArgumentException(
                    "cupo.store.provider = " + name + " does not name a javax.cache.spi.CachingProvider"
                            + " that the application can load (" + e + ").",
                    e);
        }
    }

    static URI parse(String configuration) {
        try {
            return new URI(configuration);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(
                    "cupo.store.uri is not a URI: " + e.getReason() + " at index " + e.getIndex() + ".");
        }
    }

    /** The file that a URI names, which must exist; a URI of any other kind is the provider's business. */
    static URI locate(URI uri) {
        boolean found = true;
        URI located = uri;
        if ("classpath".equals(uri.getScheme())) {
            URL resource = loader().getResource(uri.getSchemeSpecificPart().replaceFirst("^/+", ""));
            found = resource != null;
            located = resource == null ? uri : parse(resource.toExternalForm());
        } else if ("file".equals(uri.getScheme())) {
            found = Files.isReadable(uri.isOpaque() ? Path.of(uri.getSchemeSpecificPart()) : Path.of(uri));
        }
        if (!found) {
            throw new IllegalArgumentException("cupo.store.uri = " + uri + " names no file that can be read.");
        }
        return located;
    }

    /**
     * The open manager. It may take long, or fail, while a remote provider is down.
     *
     * @throws Misconfiguration if no retry can help
     */
    CacheManager manager() {
        return provider.getCacheManager(uri, provider.getDefaultClassLoader());
    }

    /** The bound of a cache of rates, where {@code cupo.store.max-keys} sets none. */
    long defaultMaxKeys() {
        return 1_000_000;
    }

    /** Makes a cache that the provider's configuration lacks. The standard has no way to state a bound. */
    Cache<String, String> create(CacheManager manager, String name, OptionalLong bound) {
        Cache<String, String> cache = manager.createCache(name, configuration());
        LOG.log(
                Level.WARNING,
                "The provider's configuration lacks the cache " + name + ", which has its defaults. Declare it there, "
                        + (bound.isPresent()
                                ? "with a bound: a flood of new keys may otherwise grow it until they expire"
                                : "with no eviction: it may otherwise lose what must last"));
        return cache;
    }

    /**
     * Checks a cache that must lose nothing, as far as the provider tells.
     *
     * @throws Misconfiguration if it evicts
     */
    void requireNoEviction(Cache<String, String> cache) {}

    final CompleteConfiguration<String, String> configuration() {
        return new MutableConfiguration<String, String>()
                .setTypes(String.class, String.class)
                .setStoreByValue(!provider.isSupported(OptionalFeature.STORE_BY_REFERENCE));
    }

    /** Calls to a cache that may be remote run on the threads. */
    TextCache wrap(Cache<String, String> cache, Executor threads) {
        return new TextCache(cache, provider.getClass().getName().startsWith(CAFFEINE) ? TextCache.CALLER : threads);
    }

    /** Whether the cache is known to drop entries by their age. */
    @SuppressWarnings("unchecked")
    boolean expires(Cache<String, String> cache) {
        return cache.getConfiguration(Configuration.class) instanceof CompleteConfiguration<?, ?> complete
                && !complete.getExpiryPolicyFactory()
                        .create()
                        .getExpiryForCreation()
                        .isEternal();
    }

    void close() {
        provider.close();
    }

    /** The provider's own configuration is wrong. */
    static final class Misconfiguration extends IllegalArgumentException {
        Misconfiguration(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }
}
