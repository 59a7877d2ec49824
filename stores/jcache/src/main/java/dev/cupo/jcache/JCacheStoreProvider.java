package dev.cupo.jcache;

import dev.cupo.store.Store;
import dev.cupo.store.StoreContext;
import dev.cupo.store.StoreOptions;
import dev.cupo.store.StoreProvider;
import java.util.Objects;
import java.util.OptionalLong;

/** Opens {@code cupo.store = jcache}. */
public final class JCacheStoreProvider implements StoreProvider {

    @Override
    public boolean handles(String location) {
        return location.equals("jcache");
    }

    @Override
    public Store open(String location, StoreContext context) {
        StoreOptions options = context.options();
        String provider = Objects.requireNonNullElse(options.provider(), EhcacheVendor.PROVIDER);
        if (!provider.equals(EhcacheVendor.PROVIDER)) {
            return TextStore.open(provider, context);
        }
        String uri = options.uri();
        OptionalLong bound = uri == null
                ? OptionalLong.of(Heap.DEFAULT_MAX_KEYS)
                : new EhcacheFile(uri).heapBound(options.namespace());
        return bound.isPresent()
                ? new HeapStore(context, Objects.requireNonNullElse(options.maxKeys(), bound.getAsLong()))
                : TextStore.open(provider, context);
    }
}
