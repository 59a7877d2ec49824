package dev.cupo.redis;

import dev.cupo.store.Store;
import dev.cupo.store.StoreContext;
import dev.cupo.store.StoreProvider;

/** Opens the stores whose URL starts with {@code redis} or {@code rediss}. */
public final class RedisProvider implements StoreProvider {

    /** For {@link java.util.ServiceLoader}. */
    public RedisProvider() {}

    @Override
    public boolean handles(String location) {
        return RedisUrl.hasScheme(location);
    }

    @Override
    public Store open(String location, StoreContext context) {
        return new RedisStore(RedisUrl.parse(location), context, Script.LEDGER);
    }
}
