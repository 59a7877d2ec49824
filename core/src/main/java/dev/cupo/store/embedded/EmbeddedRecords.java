package dev.cupo.store.embedded;

import dev.cupo.ledger.Meter;
import dev.cupo.store.StoreException;
import dev.cupo.store.embedded.Item.Name;
import dev.cupo.store.spi.Records;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * Records that last are on disk alone, and the others in the heap.
 *
 * <p>None is evicted, because a forgotten idempotency record lets a handler run twice. When space runs out, new keys
 * are refused instead, which stops a request before its handler runs. A record that exists may still be replaced, up
 * to twice the bound, so that the requests under way can keep their responses.
 */
final class EmbeddedRecords implements Records {
    /** The heap that a record takes beyond its key and value. */
    private static final int OVERHEAD = 136;

    @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
    private record Kept(byte[] value, long until) {}

    private final Map<String, Kept> inHeap = new ConcurrentHashMap<>();
    private final AtomicLong heapBytes = new AtomicLong();
    private final Stripes stripes = new Stripes();
    private final @Nullable Disk disk;
    private final Alarm alarm;
    private final long heapBound;
    private final long diskBound;
    private volatile long diskBytes;

    EmbeddedRecords(@Nullable Disk disk, Alarm alarm, long heapBound, long diskBound) {
        this.disk = disk;
        this.alarm = alarm;
        this.heapBound = heapBound;
        this.diskBound = diskBound;
    }

    @Override
    public byte @Nullable [] get(String key, long now) {
        Lock stripe = stripes.of(key);
        stripe.lock();
        try {
            Kept kept = inHeap.get(key);
            return value(kept != null ? kept : stored(key), now);
        } finally {
            stripe.unlock();
        }
    }

    private @Nullable Kept stored(String key) {
        try {
            Item item = disk == null ? null : disk.get(disk.records, Name.of(key));
            return item == null ? null : new Kept(item.value(), item.expiresAt());
        } catch (StoreException e) {
            throw alarm.raise(e);
        }
    }

    private static byte @Nullable [] value(@Nullable Kept kept, long now) {
        return kept == null || kept.until <= now ? null : kept.value;
    }

    @Override
    public boolean replace(String key, byte @Nullable [] expected, byte @Nullable [] value, long lifetime, long now) {
        boolean lasts = disk != null && value != null && lifetime > Meter.LASTING;
        Kept next = value == null ? null : new Kept(value, lifetime > FOREVER - now ? FOREVER : now + lifetime);
        Item item;
        Lock stripe = stripes.of(key);
        stripe.lock();
        try {
            Kept held = inHeap.get(key);
            Kept stored = held == null ? stored(key) : null;
            if (!Arrays.equals(value(held != null ? held : stored, now), expected)) {
                return false;
            }
            if (next != null) {
                requireRoom(next, expected == null);
            }
            hold(key, lasts ? null : next);
            item = lasts && next != null
                    ? new Item(Name.of(key), next.until, next.value)
                    : value(stored, now) != null ? new Item(Name.of(key), 0, new byte[0]) : null;
            if (item != null && disk != null) {
                disk.records.put(item);
            }
        } finally {
            stripe.unlock();
        }
        if (item != null && disk != null) {
            disk.flush(disk.records);
        }
        return true;
    }

    private void requireRoom(Kept record, boolean isNew) {
        if (record.until == FOREVER) {
            if (disk != null) {
                disk.open();
            }
            return;
        }
        boolean full = heapBytes.get() > (isNew ? heapBound : 2 * heapBound);
        // A new record of any lifetime may be a claim, whose response will need the disk.
        if (isNew && disk != null) {
            disk.catchUp(disk.records);
            full |= diskBytes > diskBound || (disk.records.isBacklogged() && disk.isFailing());
        }
        if (full) {
            throw alarm.raise(new StoreException(
                    "The embedded store has no room for more idempotency records until some expire", null));
        }
    }

    private void hold(String key, @Nullable Kept record) {
        Kept earlier = record == null ? inHeap.remove(key) : inHeap.put(key, record);
        heapBytes.addAndGet(weight(key, record) - weight(key, earlier));
    }

    private static long weight(String key, @Nullable Kept record) {
        return record == null ? 0 : OVERHEAD + 2L * key.length() + record.value.length;
    }

    boolean isFull() {
        return heapBytes.get() > heapBound || diskBytes > diskBound;
    }

    /** Frees what has expired, and measures the rest. */
    void sweep(long now) {
        inHeap.forEach((key, record) -> {
            if (record.until <= now && inHeap.remove(key, record)) {
                heapBytes.addAndGet(-weight(key, record));
            }
        });
        diskBytes = disk == null ? 0 : disk.records.liveBytes(now);
    }
}
