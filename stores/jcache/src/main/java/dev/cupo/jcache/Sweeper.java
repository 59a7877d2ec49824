package dev.cupo.jcache;

import dev.cupo.store.StoreException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.Executors;

/** Removes expired entries, for which the standard has no way: its expiry is one length for a whole cache. */
final class Sweeper {
    /** How long an empty ledger stays, in milliseconds, for the sake of a server whose clock is behind. */
    static final long GRACE = Duration.ofMinutes(1).toMillis();

    private static final System.Logger LOG = System.getLogger("dev.cupo");

    /** A sweep reads everything, so one server does it for all, and this seldom. */
    private static final long INTERVAL = Duration.ofMinutes(5).toMillis();

    private final Connection connection;
    private final TextRecords records;

    Sweeper(Connection connection, TextRecords records) {
        this.connection = connection;
        this.records = records;
    }

    void sweepIfDue(long now) {
        try {
            if (records.replace("sweep", null, new byte[0], INTERVAL, now)) {
                TextCaches caches = connection.connected();
                caches.precious().forEach(this::reportLosses);
                records.publishSize(
                        caches.all().stream()
                                .mapToLong(cache -> sweep(cache, now))
                                .sum(),
                        now);
            }
            records.learnSize(now);
        } catch (StoreException e) {
            LOG.log(Level.DEBUG, "Expired cache entries stay until the next sweep", e);
        }
    }

    /** Whether a sweep would remove this value. */
    static boolean isDue(String text, long now) {
        return Envelope.expiresAt(text) <= now - GRACE;
    }

    /** The standard has no event for an eviction. But nothing reads the witness, so it is among the first to go. */
    private void reportLosses(TextCache cache) {
        if (!connection.await(() -> cache.start(() -> cache.entries.containsKey(TextCache.WITNESS)))) {
            LOG.log(
                    Level.WARNING,
                    "The cache " + cache.entries.getName() + " has evicted or lost entries, so some callers start"
                            + " afresh. Unless that was a flood of new keys, raise its bound.");
            connection.await(() -> cache.start(Executors.callable(cache::prove)));
        }
    }

    /** Returns the size of the records that are left. */
    private long sweep(TextCache cache, long now) {
        long[] left = {0};
        connection.forEach(cache, (key, text) -> {
            if (isDue(text, now)) {
                connection.await(() -> cache.remove(key, text));
            } else {
                left[0] += TextRecords.sizeOf(key, text);
            }
        });
        return left[0];
    }
}
