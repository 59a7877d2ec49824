package dev.cupo.redis;

import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreProvider;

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
