package dev.cupo.jcache;

import dev.cupo.store.Store;
import dev.cupo.store.StoreContext;
import dev.cupo.store.StoreOptions;
import dev.cupo.store.StoreProvider;
import java.util.Objects;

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
        return provider.equals(EhcacheVendor.PROVIDER) && options.uri() == null
                ? new HeapStore(context)
                : TextStore.open(provider, context);
    }
}
