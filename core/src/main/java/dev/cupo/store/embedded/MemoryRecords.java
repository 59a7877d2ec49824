package dev.cupo.store.embedded;

import dev.cupo.store.Records;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records in the heap. */
final class MemoryRecords implements Records {
    @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
    private record Kept(byte[] value, long until) {}

    private final Map<String, Kept> records = new HashMap<>();

    @Override
    public synchronized byte @Nullable [] get(String key, long now) {
        Kept kept = records.get(key);
        return kept == null || kept.until <= now ? null : kept.value;
    }

    @Override
    public synchronized boolean replace(
            String key, byte @Nullable [] expected, byte @Nullable [] value, long lifetime, long now) {
        if (!Arrays.equals(get(key, now), expected)) {
            return false;
        }
        if (value == null) {
            records.remove(key);
        } else {
            records.put(key, new Kept(value, lifetime == FOREVER ? FOREVER : now + lifetime));
        }
        return true;
    }
}
