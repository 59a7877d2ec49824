package dev.cupo.jcache;

import java.net.URI;
import java.util.concurrent.Executor;
import javax.cache.Cache;
import javax.cache.spi.CachingProvider;
import org.ehcache.config.CacheConfiguration;
import org.ehcache.config.ResourceType;
import org.ehcache.expiry.ExpiryPolicy;
import org.jspecify.annotations.Nullable;

/** Ehcache, as an XML file configures it. */
final class EhcacheVendor extends Vendor {
    static final String PROVIDER = "org.ehcache.jsr107.EhcacheCachingProvider";

    EhcacheVendor(CachingProvider provider, @Nullable URI uri) {
        super(provider, uri);
    }

    /** Its default resilience strategy hides failures. */
    @Override
    TextCache wrap(Cache<String, String> cache, Executor threads) {
        boolean inProcess = settings(cache).getResourcePools().getResourceTypeSet().stream()
                .allMatch(ResourceType.Core.class::isInstance);
        return new DoubtedCache(cache, inProcess ? TextCache.CALLER : threads);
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
