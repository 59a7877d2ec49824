package dev.cupo.store.shared;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Terms;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.StoreException;
import dev.cupo.store.StoreStatistics;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Step;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext.Health;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Times each call, and after one fails, fails the others to that node at once, until it is {@linkplain #restore
 * restored}. An outage lasts from the first node's failure to the last one's return. An unreadable key is none,
 * nor is a store that is full.
 */
final class Breaker extends Layer implements Records {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final long WARNING_PAUSE = Duration.ofMinutes(1).toNanos();

    private final String name;
    private final Health health;
    private final Set<Object> down = ConcurrentHashMap.newKeySet();

    /** Keeps the events in the order of the changes. */
    private final Lock changing = new ReentrantLock();

    private final LongAdder calls = new LongAdder();
    private final LongAdder failures = new LongAdder();
    private final LongAdder outages = new LongAdder();
    private final LongAdder totalNanos = new LongAdder();
    private final LongAccumulator longestNanos = new LongAccumulator(Math::max, 0);
    private final AtomicLong nextWarning = new AtomicLong(System.nanoTime());

    /** Replaced when a node is restored, so that a straggler from the outage that ended cannot start another. */
    private volatile Object era = new Object();

    Breaker(Store store, String name, Health health) {
        super(store);
        this.name = name;
        this.health = health;
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        return call(below.node(first), () -> below.step(first, admissible, now));
    }

    @Override
    public void stepAll(List<Step> steps) {
        run(below.node(steps.get(0).first()), () -> below.stepAll(steps));
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        run(below.node(entry), () -> below.amend(amendment, entry, receipt, now));
    }

    @Override
    public void scan(Terms terms, long now, Consumer<KeyUsage> visitor) {
        if (!down.isEmpty()) {
            throw unavailable();
        }
        below.scan(terms, now, visitor);
    }

    @Override
    public Records records() {
        return this;
    }

    @Override
    public byte @Nullable [] get(String key, long now) {
        return call(below.node(key), () -> below.records().get(key, now));
    }

    @Override
    public boolean replace(String key, byte @Nullable [] expected, byte @Nullable [] value, long lifetime, long now) {
        return call(below.node(key), () -> below.records().replace(key, expected, value, lifetime, now));
    }

    private void run(Object node, Runnable work) {
        call(node, () -> {
            work.run();
            return true;
        });
    }

    private <T extends @Nullable Object> T call(Object node, Supplier<T> work) {
        Object began = era;
        if (down.contains(node)) {
            throw unavailable();
        }
        long start = System.nanoTime();
        try {
            return work.get();
        } catch (RuntimeException e) {
            StoreException failure = e instanceof StoreException known ? known : new StoreException(e.toString(), e);
            failures.increment();
            if (failure.isOutage()) {
                trip(node, began, failure);
            } else {
                warn(failure);
            }
            throw failure;
        } finally {
            long nanos = System.nanoTime() - start;
            calls.increment();
            totalNanos.add(nanos);
            longestNanos.accumulate(nanos);
        }
    }

    private StoreException unavailable() {
        return StoreException.notRun("The store " + name + " does not answer", null);
    }

    private void warn(StoreException failure) {
        long now = System.nanoTime();
        long due = nextWarning.get();
        if (now - due >= 0 && nextWarning.compareAndSet(due, now + WARNING_PAUSE)) {
            LOG.log(
                    Level.WARNING,
                    "The store " + name
                            + (failure.isFull()
                                    ? " is full: "
                                    : " has a key that cannot be read, which follows on-failure until it expires or is removed: ")
                            + failure.getMessage());
        }
    }

    private void trip(Object node, Object began, StoreException cause) {
        changing.lock();
        try {
            if (began.equals(era) && down.add(node) && down.size() == 1) {
                outages.increment();
                health.failed(name, cause);
            }
        } finally {
            changing.unlock();
        }
    }

    void restore(Object node) {
        changing.lock();
        try {
            era = new Object();
            if (down.remove(node) && down.isEmpty()) {
                health.recovered(name);
            }
        } finally {
            changing.unlock();
        }
    }

    boolean isDown(Entry entry) {
        return !down.isEmpty() && down.contains(below.node(entry));
    }

    Set<Object> nodesDown() {
        return Set.copyOf(down);
    }

    StoreStatistics statistics() {
        return new StoreStatistics(
                calls.sum(),
                failures.sum(),
                Duration.ofNanos(totalNanos.sum()),
                Duration.ofNanos(longestNanos.get()),
                outages.sum());
    }
}
