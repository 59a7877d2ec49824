package dev.cupo.jcache;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cupo.store.StoreContext;
import dev.cupo.store.StoreException;
import dev.cupo.store.StoreOptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/**
 * Reaches a provider's caches within the timeout. The standard has none of its own, so a call that can wait on a network
 * runs on another thread, and its caller stops waiting.
 */
final class Connection implements AutoCloseable {
    private static final Commons<Vendor> VENDORS = new Commons<>(Vendor::close);

    /** How long start-up waits for a provider to start or join. It goes on without it after that. */
    private static final Duration START_PATIENCE = Duration.ofSeconds(5);

    private static final int MOST_CALLS = 64;
    private static final int ENTRIES_PER_CALL = 100;

    private final StoreOptions options;
    private final Commons<Vendor>.Claim vendor;
    private final ThreadPoolExecutor threads;
    private volatile CompletableFuture<TextCaches> caches;

    /**
     * Starts to connect, and waits a while.
     *
     * @throws IllegalArgumentException if the provider or its configuration is wrong
     */
    Connection(String provider, StoreContext context) {
        options = context.options();
        vendor = VENDORS.claim(Arrays.asList(provider, options.uri()), () -> Vendor.named(provider, options.uri()));
        threads = new ThreadPoolExecutor(
                MOST_CALLS,
                MOST_CALLS,
                1,
                MINUTES,
                new LinkedBlockingQueue<>(),
                work -> context.background().newThread("jcache", work));
        threads.allowCoreThreadTimeOut(true);
        caches = CompletableFuture.supplyAsync(this::connect, threads);
        try {
            await(caches, START_PATIENCE);
        } catch (StoreException e) {
            if (e.getCause() instanceof Vendor.Misconfiguration fault) {
                close();
                throw fault;
            }
        }
    }

    private TextCaches connect() {
        return TextCaches.open(vendor.get(), options);
    }

    /** Starts again if the last attempt failed, or its caches have been closed since. */
    void reconnect() {
        if (caches.isCompletedExceptionally() || (caches.isDone() && call(TextCaches::isClosed))) {
            caches = CompletableFuture.supplyAsync(this::connect, threads);
        }
    }

    /** Work that outlasts the timeout may still be running when this throws, so it must share nothing with its caller. */
    <T extends @Nullable Object> T call(Function<TextCaches, T> work) {
        TextCaches open = connected();
        if (open.inProcess()) {
            try {
                return work.apply(open);
            } catch (RuntimeException e) {
                throw failure(e);
            }
        }
        Future<T> reply = threads.submit(() -> work.apply(open));
        try {
            return await(reply, options.timeout());
        } finally {
            reply.cancel(true);
        }
    }

    private TextCaches connected() {
        CompletableFuture<TextCaches> attempt = caches;
        if (!attempt.isDone()) {
            throw StoreException.notRun("The JCache provider is still starting", null);
        }
        try {
            return attempt.join();
        } catch (CompletionException e) {
            throw StoreException.notRun(describe(Objects.requireNonNullElse(e.getCause(), e)), e);
        }
    }

    /** Visits a cache's entries on the caller's thread. The timeout is for each hundred. */
    void forEach(Function<TextCaches, TextCache> cache, BiConsumer<String, String> visitor) {
        Iterator<Cache.Entry<String, String>> entries =
                call(open -> cache.apply(open).entries().iterator());
        Map<String, String> some;
        do {
            some = call(open -> next(entries));
            some.forEach(visitor);
        } while (!some.isEmpty());
    }

    private static Map<String, String> next(Iterator<Cache.Entry<String, String>> entries) {
        Map<String, String> some = new HashMap<>();
        while (some.size() < ENTRIES_PER_CALL && entries.hasNext()) {
            // The standard allows null for an entry that has gone meanwhile.
            Cache.Entry<String, String> entry = entries.next();
            if (entry != null) {
                some.put(entry.getKey(), entry.getValue());
            }
        }
        return some;
    }

    /** An interrupt is kept for later: the wait is short, and a caller who gave up would report an outage. */
    private static <T extends @Nullable Object> T await(Future<T> reply, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return reply.get(deadline - System.nanoTime(), NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (TimeoutException e) {
            throw new StoreException("The JCache provider did not answer within " + patience.toMillis() + " ms", e);
        } catch (ExecutionException e) {
            throw failure(Objects.requireNonNullElse(e.getCause(), e));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static StoreException failure(Throwable cause) {
        return cause instanceof StoreException known ? known : new StoreException(describe(cause), cause);
    }

    private static String describe(Throwable cause) {
        return StoreOptions.withoutPassword(cause.toString());
    }

    @Override
    public void close() {
        threads.shutdownNow();
        try {
            threads.awaitTermination(1, SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            vendor.release();
        }
    }
}
