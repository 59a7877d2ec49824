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
record Shelves(Shelf brief, Shelf lasting, Shelf kept, boolean inProcess) {
    private static final long DEFAULT_MAX_KEYS = 1_000_000;

    static Shelves open(Vendor vendor, StoreOptions options) {
        CacheManager manager = vendor.manager();
        String prefix = "cupo-" + URLEncoder.encode(options.namespace(), UTF_8);
        OptionalLong bound = OptionalLong.of(Objects.requireNonNullElse(options.maxKeys(), DEFAULT_MAX_KEYS));
        List<Shelf> all = List.of(
                shelf(vendor, manager, prefix + "-short", bound),
                shelf(vendor, manager, prefix + "-long", OptionalLong.empty()),
                shelf(vendor, manager, prefix + "-kept", OptionalLong.empty()));
        // The first call to a cache is slow, and must not be a request's.
        all.forEach(Shelf::prove);
        boolean inProcess = all.stream().map(Shelf::cache).allMatch(vendor::isInProcess);
        return new Shelves(all.get(0), all.get(1), all.get(2), inProcess);
    }

    private static Shelf shelf(Vendor vendor, CacheManager manager, String name, OptionalLong bound) {
        Cache<String, String> cache = manager.getCache(name);
        if (cache == null) {
            try {
                cache = manager.createCache(name, vendor.configuration(bound));
            } catch (CacheException e) {
                // Another server may just have made it.
                cache = manager.getCache(name);
                if (cache == null) {
                    throw e;
                }
            }
        }
        return new Shelf(cache, vendor.hidesFailures());
    }

    Shelf of(Meter meter) {
        if (!meter.kind().isRate()) {
            return kept;
        }
        return meter.hasLastingUsage() ? lasting : brief;
    }

    List<Shelf> all() {
        return List.of(brief, lasting, kept);
    }

    boolean isClosed() {
        return all().stream().anyMatch(shelf -> shelf.cache().isClosed());
    }
}
