package dev.cupo.jcache;

import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreOptions;
import dev.cupo.store.spi.StoreProvider;
import java.util.Objects;
import java.util.Set;
import org.ehcache.config.ResourcePools;
import org.ehcache.config.ResourceType;
import org.ehcache.config.SizedResourcePool;
import org.ehcache.config.units.EntryUnit;

/** Opens {@code cupo.store = jcache}. */
public final class JCacheStoreProvider implements StoreProvider {
    static final String LOCATION = "jcache";

    @Override
    public boolean handles(String location) {
        return location.equals(LOCATION);
    }

    @Override
    public Store open(String location, StoreContext context) {
        StoreOptions options = context.options();
        String provider = Objects.requireNonNullElse(options.provider(), EhcacheVendor.PROVIDER);
        if (!provider.equals(EhcacheVendor.PROVIDER)) {
            return TextStore.open(provider, context, TextCaches::openAll);
        }
        String uri = options.uri();
        ResourcePools tiers =
                uri == null ? null : new EhcacheFile(uri).tiers(TextCaches.name(options.namespace(), TextCaches.BRIEF));
        if (tiers == null) {
            return new HeapStore(context, Flood.KEYS_FOR_THIS_HEAP);
        }
        if (tiers.getResourceTypeSet().equals(Set.of(ResourceType.Core.HEAP))) {
            SizedResourcePool heap = tiers.getPoolForResource(ResourceType.Core.HEAP);
            return new HeapStore(
                    context, heap.getUnit() == EntryUnit.ENTRIES ? heap.getSize() : Flood.KEYS_FOR_THIS_HEAP);
        }
        if (!EhcacheVendor.isInProcess(tiers)) {
            throw new IllegalArgumentException("A clustered Ehcache evicts from every cache, and so would lose"
                    + " capacities, overrides and idempotency records. Use Hazelcast or Redis to share counters.");
        }
        return new TieredStore(context);
    }
}
