package dev.cupo.jcache;

import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Records in a provider's cache. None is evicted, so new ones are refused when they take too much. */
final class TextRecords implements Records {
    /** The id of a meter has a dot, so no counter's key starts like this. */
    private static final String PREFIX = "record:";

    /** The bytes of an entry, apart from its characters. */
    private static final int OVERHEAD = 200;

    /** In bytes. */
    final Gauge size = new Gauge("size");

    private final Connection connection;

    TextRecords(Connection connection) {
        this.connection = connection;
    }

    @Override
    public byte @Nullable [] get(String key, long now) {
        return live(connection.call((visit, caches) -> visit.await(caches.kept().get(PREFIX + key))), now);
    }

    @Override
    public boolean replace(String key, byte @Nullable [] expected, byte @Nullable [] value, long lifetime, long now) {
        String text = value == null ? null : Envelope.seal(value, now + Math.min(lifetime, Envelope.NEVER - now));
        return connection.call((visit, caches) -> {
            boolean[] matches = {false};
            Contention.retry(() -> {
                String stored = visit.await(caches.kept().get(PREFIX + key));
                matches[0] = Arrays.equals(live(stored, now), expected);
                if (!matches[0]) {
                    return true;
                }
                // One that exists may be replaced, so that a request under way can keep its response.
                boolean isNew = expected == null && value != null && value.length > 0 && lifetime != FOREVER;
                if (isNew && size.level() > caches.roomForRecords()) {
                    throw StoreException.full("The cache has no room for more idempotency records until some expire");
                }
                boolean written = visit.await(caches.kept().swap(PREFIX + key, stored, text));
                size.add(written ? sizeOf(PREFIX + key, text) - sizeOf(PREFIX + key, stored) : 0);
                return written;
            });
            return matches[0];
        });
    }

    /** What an entry of the cache adds to the size of the records. */
    static long sizeOf(String key, @Nullable String text) {
        return text != null && key.startsWith(PREFIX) ? OVERHEAD + key.length() + text.length() : 0;
    }

    private static byte @Nullable [] live(@Nullable String text, long now) {
        return text == null || Envelope.expiresAt(text) <= now ? null : Envelope.content(text);
    }
}
