package dev.cupo.http.route;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A hash table that is asked for a stretch of a string, so that a look-up needs no substring. */
final class SegmentMap<V> {
    private record Entry<V>(String key, V value, @Nullable Entry<V> next) {}

    private @Nullable Entry<V>[] buckets = newBuckets(4);
    private int size;

    @Nullable
    V get(String text, int start, int end) {
        for (Entry<V> entry = buckets[bucket(text, start, end)]; entry != null; entry = entry.next) {
            if (entry.key.length() == end - start && text.startsWith(entry.key, start)) {
                return entry.value;
            }
        }
        return null;
    }

    V getOrAdd(String key, Supplier<V> newValue) {
        V value = get(key, 0, key.length());
        if (value == null) {
            value = newValue.get();
            link(key, value);
            if (++size * 4 > buckets.length) {
                grow();
            }
        }
        return value;
    }

    private void grow() {
        @Nullable Entry<V>[] old = buckets;
        buckets = newBuckets(old.length * 2);
        for (Entry<V> first : old) {
            for (Entry<V> entry = first; entry != null; entry = entry.next) {
                link(entry.key, entry.value);
            }
        }
    }

    private void link(String key, V value) {
        int bucket = bucket(key, 0, key.length());
        buckets[bucket] = new Entry<>(key, value, buckets[bucket]);
    }

    private int bucket(String text, int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = 257 * hash + text.charAt(i);
        }
        // Fibonacci hashing: names that differ by a digit land far apart.
        return (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(buckets.length - 1);
    }

    @SuppressWarnings("unchecked")
    private static <V> @Nullable Entry<V>[] newBuckets(int count) {
        return (Entry<V>[]) new Entry<?>[count];
    }
}
