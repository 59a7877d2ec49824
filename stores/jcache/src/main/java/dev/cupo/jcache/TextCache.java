package dev.cupo.jcache;

import dev.cupo.store.StoreException;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/**
 * One cache, with only the operations that every provider gets right: reading a string, and a compare-and-set of it.
 *
 * @param doubted whether the provider hides failures, so that "absent" has to be confirmed
 */
record TextCache(Cache<String, String> entries, boolean doubted) {
    /** A cache that can show this entry is working. */
    private static final String WITNESS = "cupo";

    @Nullable
    String get(String key) {
        String text = entries.get(key);
        if (text == null && doubted && !entries.containsKey(WITNESS)) {
            prove();
            return entries.get(key);
        }
        return text;
    }

    /** Fails unless the cache can be written and read. */
    void prove() {
        entries.put(WITNESS, Envelope.seal(new byte[0], Envelope.NEVER));
        confirm(WITNESS);
    }

    /** Sets the key's text if it has the expected one, and returns whether it did. Null stands for none. */
    boolean swap(String key, @Nullable String expected, @Nullable String text) {
        if (expected != null) {
            return text == null ? entries.remove(key, expected) : entries.replace(key, expected, text);
        }
        if (text == null) {
            return true;
        }
        boolean added = entries.putIfAbsent(key, text);
        if (added && doubted) {
            confirm(key);
        }
        return added;
    }

    private void confirm(String key) {
        if (!entries.containsKey(key)) {
            throw new StoreException("The cache " + entries.getName() + " does not keep what it is given", null);
        }
    }
}
