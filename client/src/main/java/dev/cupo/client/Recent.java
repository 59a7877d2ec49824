package dev.cupo.client;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map that keeps only its most recently used entries. It is not thread-safe. */
final class Recent<K, V> extends LinkedHashMap<K, V> {
    private final int capacity;

    Recent(int capacity) {
        super(16, 0.75f, true);
        this.capacity = capacity;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        return size() > capacity;
    }
}
