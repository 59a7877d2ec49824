package dev.cupo.jcache;

import java.net.URI;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.spi.CachingProvider;
import org.ehcache.config.CacheConfiguration;
import org.ehcache.config.ResourcePools;
import org.ehcache.config.ResourceType;
import org.ehcache.config.builders.CacheConfigurationBuilder;
import org.ehcache.config.builders.ResourcePoolsBuilder;
import org.ehcache.expiry.ExpiryPolicy;
import org.ehcache.jsr107.Eh107Configuration;
import org.jspecify.annotations.Nullable;

/** Ehcache in this process, as an XML file configures it. */
final class EhcacheVendor extends Vendor {
    static final String PROVIDER = "org.ehcache.jsr107.EhcacheCachingProvider";

    EhcacheVendor(CachingProvider provider, @Nullable URI uri) {
        super(provider, uri);
    }

    static boolean isInProcess(ResourcePools tiers) {
        return tiers.getResourceTypeSet().stream().allMatch(ResourceType.Core.class::isInstance);
    }

    @Override
    CacheManager manager() {
        return Jars.uncached(super::manager);
    }

    @Override
    long defaultMaxKeys() {
        return Flood.KEYS_FOR_THIS_HEAP;
    }

    /** The spent are few, and a template would set aside as much memory for them as for all callers. */
    @Override
    Cache<String, String> create(CacheManager manager, String name, OptionalLong bound) {
        if (!name.endsWith(Pool.SPENT)) {
            return manager.createCache(name, configuration());
        }
        return manager.createCache(
                name,
                Eh107Configuration.fromEhcacheCacheConfiguration(CacheConfigurationBuilder.newCacheConfigurationBuilder(
                        String.class, String.class, ResourcePoolsBuilder.heap(bound.orElseThrow()))));
    }

    /** Its default resilience strategy hides failures. */
    @Override
    TextCache wrap(Cache<String, String> cache, Executor threads) {
        return new DoubtedCache(cache, TextCache.CALLER);
    }

    @Override
    boolean expires(Cache<String, String> cache) {
        return !ExpiryPolicy.INFINITE.equals(settings(cache).getExpiryPolicy().getExpiryForCreation("", ""));
    }

    @SuppressWarnings("unchecked")
    private static CacheConfiguration<String, String> settings(Cache<String, String> cache) {
        return cache.unwrap(org.ehcache.Cache.class).getRuntimeConfiguration();
    }
}
