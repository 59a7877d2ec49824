package dev.cupo.jcache;

import dev.cupo.store.StoreException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.function.ToLongBiFunction;

/** Removes expired entries, for which the standard has no way: its expiry is one length for a whole cache. */
final class Sweeper {
    /** How long an empty ledger stays, in milliseconds, for the sake of a server whose clock is behind. */
    static final long GRACE = Duration.ofMinutes(1).toMillis();

    private static final System.Logger LOG = System.getLogger("dev.cupo");

    /** A sweep reads everything, so one server does it for all, and this seldom. */
    private static final long INTERVAL = Duration.ofMinutes(5).toMillis();

    private final Connection connection;
    private final TextRecords records;
    private final Gauge longKeys;

    Sweeper(Connection connection, TextRecords records, Gauge longKeys) {
        this.connection = connection;
        this.records = records;
        this.longKeys = longKeys;
    }

    void sweepIfDue(long now) {
        try {
            if (records.replace("sweep", null, new byte[0], INTERVAL, now)) {
                TextCaches caches = connection.connected();
                caches.precious().forEach(this::reportLosses);
                for (TextCache cache : caches.all()) {
                    if (cache.equals(caches.kept())) {
                        records.size.publish(records, sweep(cache, TextRecords::sizeOf, now), now);
                    } else if (cache.equals(caches.lasting().main())) {
                        longKeys.publish(records, sweep(cache, Sweeper::countLedger, now), now);
                    } else {
                        sweep(cache, Sweeper::countLedger, now);
                    }
                }
            }
            records.size.learn(records, now);
            longKeys.learn(records, now);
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
                            + " afresh. Configure it to keep them all.");
            connection.await(() -> cache.start(Executors.callable(cache::prove)));
        }
    }

    private static long countLedger(String key, String text) {
        return key.equals(TextCache.WITNESS) ? 0 : 1;
    }

    /** Returns the measure of the entries that are left. */
    private long sweep(TextCache cache, ToLongBiFunction<String, String> measure, long now) {
        long[] left = {0};
        connection.forEach(cache, (key, text) -> {
            if (isDue(text, now)) {
                connection.await(() -> cache.remove(key, text));
            } else {
                left[0] += measure.applyAsLong(key, text);
            }
        });
        return left[0];
    }
}
