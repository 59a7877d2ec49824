package dev.cupo.jcache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.ledger.Meter;
import dev.cupo.store.StoreOptions;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import org.jspecify.annotations.Nullable;

/**
 * The caches of one namespace. They are apart so that each can have its own bound, and a flood of one evicts no other.
 *
 * @param brief rates of up to an hour
 * @param lasting longer rates
 * @param kept slots, capacities and records
 */
record TextCaches(TextCache brief, TextCache lasting, TextCache kept) {
    private static final long DEFAULT_MAX_KEYS = 1_000_000;

    /** In the order of the components. */
    static List<String> names(String namespace) {
        String prefix = "cupo-" + URLEncoder.encode(namespace, UTF_8);
        return List.of(prefix + "-short", prefix + "-long", prefix + "-kept");
    }

    static TextCaches open(Vendor vendor, StoreOptions options, Executor threads) {
        CacheManager manager = vendor.manager();
        List<String> names = names(options.namespace());
        OptionalLong bound = OptionalLong.of(Objects.requireNonNullElse(options.maxKeys(), DEFAULT_MAX_KEYS));
        TextCaches caches = new TextCaches(
                vendor.wrap(cache(vendor, manager, names.get(0), bound), threads),
                vendor.wrap(cache(vendor, manager, names.get(1), OptionalLong.empty()), threads),
                vendor.wrap(cache(vendor, manager, names.get(2), OptionalLong.empty()), threads));
        // The first call to a cache is slow, and must not be a request's.
        caches.all().forEach(TextCache::prove);
        return caches;
    }

    private static Cache<String, String> cache(Vendor vendor, CacheManager manager, String name, OptionalLong bound) {
        Cache<String, String> entries = find(manager, name);
        if (entries == null) {
            try {
                entries = manager.createCache(name, vendor.configuration(bound));
            } catch (CacheException e) {
                // Another server may just have made it.
                entries = find(manager, name);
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
        return entries;
    }

    /** The standard has one look-up for a cache that was configured with types, and another for one that was not. */
    private static @Nullable Cache<String, String> find(CacheManager manager, String name) {
        try {
            return manager.getCache(name, String.class, String.class);
        } catch (ClassCastException e) {
            return manager.getCache(name);
        }
    }

    /** Whether the meter's ledgers are in the one cache that is meant to evict. */
    static boolean isBrief(Meter meter) {
        return meter.kind().isRate() && !meter.hasLastingUsage();
    }

    TextCache of(Meter meter) {
        if (isBrief(meter)) {
            return brief;
        }
        return meter.kind().isRate() ? lasting : kept;
    }

    List<TextCache> all() {
        return List.of(brief, lasting, kept);
    }

    boolean isClosed() {
        return all().stream().anyMatch(cache -> cache.entries.isClosed());
    }
}
