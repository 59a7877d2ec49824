package dev.cupo.jcache;

import dev.cupo.store.Records;
import dev.cupo.store.StoreException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Removes expired entries, for which the standard has no way: its expiry is one length for a whole cache. */
final class Sweeper {
    /** How long an empty ledger stays, in milliseconds, for the sake of a server whose clock is behind. */
    static final long GRACE = Duration.ofMinutes(1).toMillis();

    private static final System.Logger LOG = System.getLogger("dev.cupo");

    /** A sweep reads everything, so one server does it for all, and this seldom. */
    private static final long INTERVAL = Duration.ofMinutes(5).toMillis();

    private static final List<Function<TextCaches, TextCache>> CACHES =
            List.of(TextCaches::brief, TextCaches::lasting, TextCaches::kept);

    private final Connection connection;
    private final Records records;

    Sweeper(Connection connection, Records records) {
        this.connection = connection;
        this.records = records;
    }

    void sweepIfDue(long now) {
        try {
            if (records.replace("sweep", null, new byte[0], INTERVAL, now)) {
                CACHES.forEach(cache -> sweep(cache, now));
            }
        } catch (StoreException e) {
            LOG.log(Level.DEBUG, "Expired cache entries stay until the next sweep", e);
        }
    }

    /** Whether a sweep would remove this value. */
    static boolean isDue(String text, long now) {
        return Envelope.expiresAt(text) <= now - GRACE;
    }

    private void sweep(Function<TextCaches, TextCache> cache, long now) {
        connection.forEach(cache, (key, text) -> {
            if (isDue(text, now)) {
                connection.call(
                        (visit, caches) -> visit.await(cache.apply(caches).remove(key, text)));
            }
        });
    }
}
