package dev.cupo.jcache;

import com.hazelcast.cache.ICache;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/** A cache of Hazelcast's, whose own asynchronous calls spare a request the hand-over to another thread. */
final class HazelcastCache extends TextCache {
    private final ICache<String, String> async;

    HazelcastCache(Cache<String, String> entries, Executor executor) {
        super(entries, executor);
        async = (ICache<String, String>) entries;
    }

    @Override
    Future<@Nullable String> get(String key) {
        return reply(async.getAsync(key));
    }

    @Override
    Future<Boolean> add(String key, String text) {
        return reply(async.putIfAbsentAsync(key, text));
    }

    @Override
    Future<Boolean> replace(String key, String expected, String text) {
        return reply(async.replaceAsync(key, expected, text));
    }

    @Override
    Future<Boolean> remove(String key, String expected) {
        return reply(async.removeAsync(key, expected));
    }

    /** A client's own future fails for good when the thread that waits on it is interrupted. */
    private static <T extends @Nullable Object> Future<T> reply(CompletionStage<T> call) {
        CompletableFuture<T> reply = new CompletableFuture<>();
        call.whenCompleteAsync(
                (answer, failure) -> {
                    if (failure == null) {
                        reply.complete(answer);
                    } else {
                        reply.completeExceptionally(failure);
                    }
                },
                CALLER);
        return reply;
    }
}
