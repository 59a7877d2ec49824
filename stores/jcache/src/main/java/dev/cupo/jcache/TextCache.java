package dev.cupo.jcache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.cupo.store.StoreException;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/**
 * One cache, with only the operations that every provider gets right: reading a string, and a compare-and-set of it.
 * The standard has no timeout, so each call is only started here, and its caller decides how long to wait.
 */
sealed class TextCache permits DoubtedCache, HazelcastCache {
    /** A cache that can show this entry is working. */
    static final String WITNESS = "cupo";

    /** For a cache in this process, which cannot wait on a network. */
    static final Executor CALLER = Runnable::run;

    final Cache<String, String> entries;

    private final Executor executor;

    TextCache(Cache<String, String> entries, Executor executor) {
        this.entries = entries;
        this.executor = executor;
    }

    final <T extends @Nullable Object> Future<T> start(Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        executor.execute(task);
        return task;
    }

    Future<@Nullable String> get(String key) {
        return start(() -> entries.get(key));
    }

    /** Sets the key's text if it has the expected one, and tells whether it did. Null stands for none. */
    final Future<Boolean> swap(String key, @Nullable String expected, @Nullable String text) {
        if (expected == null) {
            return text == null ? completedFuture(true) : add(key, text);
        }
        return text == null ? remove(key, expected) : replace(key, expected, text);
    }

    Future<Boolean> add(String key, String text) {
        return start(() -> entries.putIfAbsent(key, text));
    }

    Future<Boolean> replace(String key, String expected, String text) {
        return start(() -> entries.replace(key, expected, text));
    }

    Future<Boolean> remove(String key, String expected) {
        return start(() -> entries.remove(key, expected));
    }

    /** Fails unless the cache can be written and read. It waits for as long as the provider does. */
    final void prove() {
        entries.put(WITNESS, Envelope.seal(new byte[0], Envelope.NEVER));
        confirm(WITNESS);
    }

    final void confirm(String key) {
        if (!entries.containsKey(key)) {
            throw new StoreException("The cache " + entries.getName() + " does not keep what it is given", null);
        }
    }
}
