package dev.cupo.jcache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.ledger.Meter;
import dev.cupo.store.StoreOptions;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;

/**
 * The caches of one namespace. They are apart so that each can have its own bound, and a flood of one evicts no other.
 *
 * @param brief rates of up to an hour
 * @param lasting longer rates
 * @param kept slots, capacities and records
 * @param inProcess whether no call to them can wait on a network
 */
record TextCaches(TextCache brief, TextCache lasting, TextCache kept, boolean inProcess) {
    private static final long DEFAULT_MAX_KEYS = 1_000_000;

    static TextCaches open(Vendor vendor, StoreOptions options) {
        CacheManager manager = vendor.manager();
        String prefix = "cupo-" + URLEncoder.encode(options.namespace(), UTF_8);
        OptionalLong bound = OptionalLong.of(Objects.requireNonNullElse(options.maxKeys(), DEFAULT_MAX_KEYS));
        List<TextCache> all = List.of(
                cache(vendor, manager, prefix + "-short", bound),
                cache(vendor, manager, prefix + "-long", OptionalLong.empty()),
                cache(vendor, manager, prefix + "-kept", OptionalLong.empty()));
        // The first call to a cache is slow, and must not be a request's.
        all.forEach(TextCache::prove);
        boolean inProcess = all.stream().map(TextCache::entries).allMatch(vendor::isInProcess);
        return new TextCaches(all.get(0), all.get(1), all.get(2), inProcess);
    }

    private static TextCache cache(Vendor vendor, CacheManager manager, String name, OptionalLong bound) {
        Cache<String, String> entries = manager.getCache(name);
        if (entries == null) {
            try {
                entries = manager.createCache(name, vendor.configuration(bound));
            } catch (CacheException e) {
                // Another server may just have made it.
                entries = manager.getCache(name);
                if (entries == null) {
                    throw e;
                }
            }
        }
        return new TextCache(entries, vendor.hidesFailures());
    }

    TextCache of(Meter meter) {
        if (!meter.kind().isRate()) {
            return kept;
        }
        return meter.hasLastingUsage() ? lasting : brief;
    }

    List<TextCache> all() {
        return List.of(brief, lasting, kept);
    }

    boolean isClosed() {
        return all().stream().anyMatch(cache -> cache.entries().isClosed());
    }
}
