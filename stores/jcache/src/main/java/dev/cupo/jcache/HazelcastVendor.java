package dev.cupo.jcache;

import com.hazelcast.cache.HazelcastCacheManager;
import com.hazelcast.cache.HazelcastCachingProvider;
import com.hazelcast.client.HazelcastClient;
import com.hazelcast.config.CacheConfig;
import com.hazelcast.config.EvictionConfig;
import com.hazelcast.config.EvictionPolicy;
import com.hazelcast.config.InvalidConfigurationException;
import com.hazelcast.config.MaxSizePolicy;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/**
 * Hazelcast, as a member or a client. This class is loaded only if the application names it.
 *
 * <p>The URI is not given to Hazelcast as one. It would answer a URI that it cannot use by starting a default member,
 * and would put the URI into the names of the caches, so that servers with their file in different places count apart.
 */
final class HazelcastVendor extends Vendor {
    /** Every cache of Hazelcast's has a size. */
    private static final int UNBOUNDED = Integer.MAX_VALUE;

    /** Instances are global, so only those that did not run before are this vendor's to shut down. */
    private final List<HazelcastInstance> started = new CopyOnWriteArrayList<>();

    private final URI uri;
    private volatile @Nullable CacheManager manager;

    HazelcastVendor(CachingProvider provider, URI uri) {
        super(provider, uri);
        this.uri = uri;
    }

    @Override
    CacheManager manager() {
        Properties instance = HazelcastCachingProvider.propertiesByInstanceItself(instance());
        CacheManager open = provider.getCacheManager(null, null, instance);
        manager = open;
        return open;
    }

    private HazelcastInstance instance() {
        Map<String, HazelcastInstance> before = running();
        if (!uri.isAbsolute()) {
            HazelcastInstance named = before.get(uri.getPath());
            if (named == null) {
                throw new CacheException("No Hazelcast instance is running under the name " + uri.getPath());
            }
            return named;
        }
        HazelcastInstance instance = configured();
        if (!before.containsKey(instance.getName())) {
            started.add(instance);
        }
        return instance;
    }

    /** The manager that finds it is never closed, because that would shut the instance down, whoever started it. */
    private HazelcastInstance configured() {
        Properties location = HazelcastCachingProvider.propertiesByLocation(uri.toString());
        try {
            return ((HazelcastCacheManager) provider.getCacheManager(uri, null, location)).getHazelcastInstance();
        } catch (CacheException e) {
            if (e.getCause() instanceof InvalidConfigurationException fault) {
                throw new Misconfiguration("Hazelcast cannot read its configuration: " + fault.getMessage(), e);
            }
            throw e;
        }
    }

    private static Map<String, HazelcastInstance> running() {
        return Stream.concat(
                        Hazelcast.getAllHazelcastInstances().stream(),
                        HazelcastClient.getAllHazelcastClients().stream())
                .collect(
                        Collectors.toMap(HazelcastInstance::getName, instance -> instance, (member, client) -> member));
    }

    /** A member keeps the entries in this heap. */
    @Override
    long defaultMaxKeys() {
        boolean isMember = manager instanceof HazelcastCacheManager open
                && Hazelcast.getHazelcastInstanceByName(
                                open.getHazelcastInstance().getName())
                        != null;
        return isMember ? Flood.KEYS_FOR_THIS_HEAP : super.defaultMaxKeys();
    }

    /** Left to itself, Hazelcast keeps 10,000 entries of a cache and evicts the rest. */
    @Override
    Cache<String, String> create(CacheManager manager, String name, OptionalLong bound) {
        return manager.createCache(
                name,
                new CacheConfig<>(configuration())
                        .setEvictionConfig(new EvictionConfig()
                                .setMaxSizePolicy(MaxSizePolicy.ENTRY_COUNT)
                                .setSize((int) bound.orElse(UNBOUNDED))
                                .setEvictionPolicy(EvictionPolicy.LFU)));
    }

    @Override
    @SuppressWarnings("unchecked")
    void requireNoEviction(Cache<String, String> cache) {
        EvictionConfig eviction = cache.getConfiguration(CacheConfig.class).getEvictionConfig();
        if (eviction.getMaxSizePolicy() != MaxSizePolicy.ENTRY_COUNT || eviction.getSize() != UNBOUNDED) {
            throw new Misconfiguration(
                    "The cache " + cache.getName() + " evicts, which would lose what must last."
                            + " Configure it with <eviction max-size-policy=\"ENTRY_COUNT\" size=\""
                            + UNBOUNDED + "\"/>.",
                    null);
        }
    }

    @Override
    TextCache wrap(Cache<String, String> cache, Executor threads) {
        return new HazelcastCache(cache, threads);
    }

    /** Closing the provider would shut down its default instance, which may be the application's. */
    @Override
    void close() {
        CacheManager open = manager;
        try {
            if (open != null) {
                open.close();
            }
        } finally {
            started.forEach(HazelcastInstance::shutdown);
        }
    }
}
