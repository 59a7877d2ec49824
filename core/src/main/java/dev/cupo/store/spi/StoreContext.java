package dev.cupo.store.spi;

import dev.cupo.store.StoreException;
import java.time.InstantSource;

/** What a store may use of the engine that it serves. */
public record StoreContext(
        StoreOptions options, Secrets secrets, InstantSource clock, Background background, Health health) {

    /** Hears of each outage once, and of each recovery. A store is named by its location, less any password. */
    public interface Health {
        void failed(String store, StoreException cause);

        void recovered(String store);
    }
}
