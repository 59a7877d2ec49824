package dev.cupo.redis;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** Which primary has which keys. Only {@link #learn} does I/O, and one thread at a time learns or distrusts. */
interface Topology extends AutoCloseable {

    /** Keys can share a script call if their slots are equal. */
    default int slot(byte[] key) {
        return 0;
    }

    /** The slot's primary as last learnt, or null if none is known. */
    @Nullable
    HostAndPort primary(int slot);

    default Collection<HostAndPort> primaries() {
        HostAndPort only = primary(0);
        return only == null ? List.of() : List.of(only);
    }

    /**
     * Asks where the primaries are now.
     *
     * @throws dev.cupo.store.StoreException if nobody says
     */
    default void learn(Deadline deadline) {}

    /** Makes the next {@link #learn} ask someone else, in case the last to answer is cut off from the rest. */
    default void distrust() {}

    @Override
    default void close() {}
}
