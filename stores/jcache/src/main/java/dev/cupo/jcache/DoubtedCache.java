package dev.cupo.jcache;

import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/** A cache that answers a call that failed as if the key were absent, so that "absent" has to be confirmed. */
final class DoubtedCache extends TextCache {

    DoubtedCache(Cache<String, String> entries, Executor executor) {
        super(entries, executor);
    }

    @Override
    Future<@Nullable String> get(String key) {
        return start(() -> {
            String text = entries.get(key);
            if (text != null || entries.containsKey(WITNESS)) {
                return text;
            }
            prove();
            return entries.get(key);
        });
    }

    @Override
    Future<Boolean> add(String key, String text) {
        return start(() -> {
            boolean added = entries.putIfAbsent(key, text);
            if (added) {
                confirm(key);
            }
            return added;
        });
    }
}
