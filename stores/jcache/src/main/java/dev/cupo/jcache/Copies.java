package dev.cupo.jcache;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What this server last wrote to each key. Where no other server writes, that saves the read before the next write. A
 * copy is only ever what a compare-and-set expects, so a wrong one costs a call and nothing else.
 */
final class Copies {
    /** A wrong copy costs more than a right one saves, so a key that others write earns trust slowly. */
    private static final int DOUBTS_OF_A_SHARED_KEY = 8;

    private static final int DOUBTS_OF_A_NEW_KEY = 2;

    /** The bytes of a copy, apart from the characters of its key and text. */
    private static final int OVERHEAD = 150;

    /** A text, and how many more reads must find it unchanged before it is trusted. */
    private record Copy(String text, int doubts) {}

    private final Map<String, Copy> copies = new ConcurrentHashMap<>();
    private final AtomicLong bytes = new AtomicLong();
    private final long mostBytes;

    Copies(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** What the key very likely holds. */
    @Nullable
    String presume(String key, long now) {
        Copy copy = copies.get(key);
        return copy != null && copy.doubts == 0 && !Sweeper.isDue(copy.text, now) ? copy.text : null;
    }

    /** Notes a compare-and-set that was won. Null stands for no text. */
    void replaced(String key, @Nullable String expected, @Nullable String text) {
        Copy before = copies.get(key);
        int doubts;
        if (expected == null) {
            doubts = DOUBTS_OF_A_NEW_KEY;
        } else if (before != null && expected.equals(before.text)) {
            doubts = Math.max(0, before.doubts - 1);
        } else {
            doubts = DOUBTS_OF_A_SHARED_KEY;
        }
        keep(key, text == null ? null : new Copy(text, doubts));
    }

    /** Notes a compare-and-set that was lost. */
    void doubt(String key) {
        copies.computeIfPresent(key, (same, copy) -> new Copy(copy.text, DOUBTS_OF_A_SHARED_KEY));
    }

    /** When it is full it starts afresh, which costs each key in use a few reads. */
    private void keep(String key, @Nullable Copy copy) {
        Copy before = copy == null ? copies.remove(key) : copies.put(key, copy);
        if (bytes.addAndGet(weight(key, copy) - weight(key, before)) > mostBytes) {
            bytes.set(0);
            copies.clear();
        }
    }

    private static int weight(String key, @Nullable Copy copy) {
        return copy == null ? 0 : OVERHEAD + key.length() + copy.text.length();
    }
}
