package dev.cupo.jcache;

import dev.cupo.store.Records;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Records in a provider's cache. */
final class TextRecords implements Records {
    /** The id of a meter has a dot, so no counter's key starts like this. */
    private static final String PREFIX = "record:";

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
                return !matches[0] || visit.await(caches.kept().swap(PREFIX + key, stored, text));
            });
            return matches[0];
        });
    }

    private static byte @Nullable [] live(@Nullable String text, long now) {
        return text == null || Envelope.expiresAt(text) <= now ? null : Envelope.content(text);
    }
}
