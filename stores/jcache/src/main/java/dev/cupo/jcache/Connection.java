package dev.cupo.jcache;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cupo.store.StoreException;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreOptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/** Reaches a provider's caches within the timeout, and has the threads for the calls that can wait on a network. */
final class Connection implements AutoCloseable {
    private static final Commons<Vendor> VENDORS = new Commons<>(Vendor::close);

    /** How long start-up waits for a provider to start or join. It goes on without it after that. */
    private static final Duration START_PATIENCE = Duration.ofSeconds(5);

    private static final int MOST_CALLS = 64;
    private static final int ENTRIES_PER_CALL = 100;

    private final StoreOptions options;
    private final Commons<Vendor>.Claim vendor;
    private final Function<Opener, TextCaches> layout;
    private final ThreadPoolExecutor threads;
    private volatile CompletableFuture<TextCaches> caches;

    /**
     * Starts to connect, and waits a while.
     *
     * @throws IllegalArgumentException if the provider or its configuration is wrong
     */
    Connection(String provider, StoreContext context, Function<Opener, TextCaches> layout) {
        this.layout = layout;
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
            new Visit(START_PATIENCE).await(caches);
        } catch (StoreException e) {
            if (e.getCause() instanceof Vendor.Misconfiguration fault) {
                close();
                throw fault;
            }
        }
    }

    private TextCaches connect() {
        return layout.apply(new Opener(vendor.get(), options, threads));
    }

    /** Starts again if the last attempt failed, or its caches have been closed since. */
    void reconnect() {
        if (caches.isCompletedExceptionally() || (caches.isDone() && connected().isClosed())) {
            caches = CompletableFuture.supplyAsync(this::connect, threads);
        }
    }

    <T extends @Nullable Object> T call(BiFunction<Visit, TextCaches, T> work) {
        TextCaches open = connected();
        Visit visit = new Visit(options.timeout());
        try {
            return work.apply(visit, open);
        } catch (RuntimeException e) {
            visit.abandon();
            throw Visit.failure(e);
        }
    }

    /** Makes one call. */
    <T extends @Nullable Object> T await(Supplier<Future<T>> call) {
        return call((visit, open) -> visit.await(call.get()));
    }

    void run(BiConsumer<Visit, TextCaches> work) {
        call((visit, open) -> {
            work.accept(visit, open);
            return true;
        });
    }

    TextCaches connected() {
        CompletableFuture<TextCaches> attempt = caches;
        if (!attempt.isDone()) {
            throw StoreException.notRun("The JCache provider is still starting", null);
        }
        try {
            return attempt.join();
        } catch (CompletionException e) {
            throw StoreException.notRun(Visit.describe(Objects.requireNonNullElse(e.getCause(), e)), e);
        }
    }

    /** Visits a cache's entries on the caller's thread. The timeout is for each hundred. */
    void forEach(TextCache cache, BiConsumer<String, String> visitor) {
        Iterator<Cache.Entry<String, String>> entries = await(() -> cache.start(cache.entries::iterator));
        Map<String, String> some;
        do {
            some = await(() -> cache.start(() -> next(entries)));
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
