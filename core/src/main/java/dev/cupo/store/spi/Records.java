package dev.cupo.store.spi;

import org.jspecify.annotations.Nullable;

/**
 * Small values with a compare-and-set and an expiry, for overrides and idempotency. A write is as durable as the store
 * can make it before it returns. Keys hold nothing secret, and no braces.
 */
public interface Records {
    /** The lifetime of a record that never expires, and is never evicted. */
    long FOREVER = Long.MAX_VALUE;

    byte @Nullable [] get(String key, long now);

    /**
     * Sets the record for {@code lifetime} milliseconds, if it now has the expected bytes. Null stands for no record.
     *
     * @return whether it did
     */
    boolean replace(String key, byte @Nullable [] expected, byte @Nullable [] value, long lifetime, long now);
}
