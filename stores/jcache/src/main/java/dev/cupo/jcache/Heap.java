package dev.cupo.jcache;

import dev.cupo.ledger.Book;
import dev.cupo.ledger.Meter;
import dev.cupo.store.embedded.EmbeddedStore;
import dev.cupo.store.spi.Background;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.cache.CacheManager;
import javax.cache.spi.CachingProvider;
import org.ehcache.jsr107.EhcacheCachingProvider;

/**
 * The counters of one namespace when Ehcache has no tier but the heap. Short limits and slots are in Ehcache. What must last,
 * and every limit that bans, is in an embedded store: a cache either evicts or has no bound, and Ehcache discards its
 * disk after an unclean stop.
 */
final class Heap {
    private static final Duration SWEEP_PAUSE = Duration.ofSeconds(30);

    final Store lasting;

    /** Not the one that {@link javax.cache.Caching} hands out, so nothing here is seen or closed by anyone else. */
    private final CachingProvider provider = new EhcacheCachingProvider();

    private final CacheManager manager = provider.getCacheManager();
    private final Map<String, Book> books = new ConcurrentHashMap<>();
    private final BanningLimits banning = new BanningLimits();
    private final Background background;
    private final InstantSource clock;
    private final long maxKeys;

    Heap(StoreContext context, long maxKeys) {
        StoreOptions options = context.options();
        Path directory = options.directory();
        background = context.background().fork();
        clock = context.clock();
        this.maxKeys = maxKeys;
        // A folder of its own, because some of the policy's limits may be on the store "memory".
        StoreOptions own = options.withDirectory(directory == null ? null : directory.resolve("jcache"));
        lasting = new EmbeddedStore(new StoreContext(own, context.secrets(), clock, background, context.health()));
        background.every(SWEEP_PAUSE, "ehcache-sweep", this::sweep);
    }

    Book open(Meter meter) {
        return books.computeIfAbsent(
                meter.id(),
                id -> meter.hasLastingUsage() || banning.include(meter)
                        ? lasting.open(meter)
                        : new HeapTable(meter, manager, maxKeys));
    }

    void sweep() {
        for (Book book : books.values()) {
            if (book instanceof HeapTable table) {
                table.sweep(clock.millis());
            }
        }
    }

    void close() {
        background.close();
        try {
            lasting.close();
        } finally {
            provider.close();
        }
    }
}
