package dev.cupo.jcache;

import dev.cupo.store.spi.Records;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How much there is of something that no cache may evict. A server knows that from the latest sweep, whoever made it, and
 * from what it has written since.
 */
final class Gauge {
    /** The record that has the time of the latest sweep, and what it measured. */
    private final String record;

    private final AtomicLong level = new AtomicLong();
    private long measuredAt = Long.MIN_VALUE;

    Gauge(String record) {
        this.record = record;
    }

    long level() {
        return level.get();
    }

    void add(long amount) {
        level.addAndGet(amount);
    }

    /** Tells all servers what a sweep has found. */
    void publish(Records records, long measured, long now) {
        byte[] figures = ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(now)
                .putLong(measured)
                .array();
        records.replace(record, records.get(record, now), figures, Records.FOREVER, now);
    }

    /** For one thread only. */
    void learn(Records records, long now) {
        byte[] stored = records.get(record, now);
        if (stored != null && stored.length == 2 * Long.BYTES) {
            ByteBuffer figures = ByteBuffer.wrap(stored);
            long time = figures.getLong();
            if (time != measuredAt) {
                measuredAt = time;
                level.set(figures.getLong());
            }
        }
    }
}
