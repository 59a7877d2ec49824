package dev.cupo.jcache;

import dev.cupo.store.spi.StoreOptions;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import org.jspecify.annotations.Nullable;

/** Finds or creates a namespace's caches, and turns down those whose configuration would lose what they must keep. */
final class Opener {
    private final Vendor vendor;
    private final CacheManager manager;
    private final StoreOptions options;
    private final Executor threads;

    Opener(Vendor vendor, StoreOptions options, Executor threads) {
        this.vendor = vendor;
        this.manager = vendor.manager();
        this.options = options;
        this.threads = threads;
    }

    /** The bound of a cache of rates. */
    long maxKeys() {
        return Objects.requireNonNullElse(options.maxKeys(), vendor.defaultMaxKeys());
    }

    /** Caches that may evict. */
    Pool pool(String part) {
        OptionalLong bound = OptionalLong.of(maxKeys());
        return new Pool(open(part, bound), open(part + Pool.SPENT, bound));
    }

    /** A cache that may not. */
    TextCache whole(String part) {
        TextCache cache = open(part, OptionalLong.empty());
        vendor.requireNoEviction(cache.entries);
        return cache;
    }

    /** In bytes: a kilobyte for each key that the provider has room for, which is a quarter of a member's heap. */
    long roomForRecords() {
        return 1024 * vendor.defaultMaxKeys();
    }

    private TextCache open(String part, OptionalLong bound) {
        String name = TextCaches.name(options.namespace(), part);
        Cache<String, String> entries = find(name);
        if (entries == null) {
            try {
                entries = vendor.create(manager, name, bound);
            } catch (CacheException e) {
                // Another server may just have made it.
                entries = find(name);
                if (entries == null) {
                    throw e;
                }
            }
        }
        if (vendor.expires(entries)) {
            throw new Vendor.Misconfiguration(
                    "The cache " + name + " has an expiry, which would forget usage early. Configure it with none.",
                    null);
        }
        TextCache cache = vendor.wrap(entries, threads);
        // The first call to a cache is slow, and must not be a request's.
        cache.prove();
        return cache;
    }

    /** The standard has one look-up for a cache that was configured with types, and another for one that was not. */
    private @Nullable Cache<String, String> find(String name) {
        try {
            return manager.getCache(name, String.class, String.class);
        } catch (ClassCastException e) {
            return manager.getCache(name);
        }
    }
}
