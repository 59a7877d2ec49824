package dev.cupo.store.shared;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Keys;
import dev.cupo.store.StoreException;
import dev.cupo.store.embedded.EmbeddedStore;
import dev.cupo.store.spi.LedgerId;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Step;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreProvider;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A remote store in the heap, which fails as it is told. Keys that start with "far" are on a node of their own. */
final class FakeRemote implements AutoCloseable {
    static final String NEAR = "near";
    static final String FAR = "far";

    private static final Map<String, FakeRemote> RUNNING = new ConcurrentHashMap<>();

    final String location = "redis://user:hunter2@fake/" + UUID.randomUUID();
    final Set<String> stopped = ConcurrentHashMap.newKeySet();
    final AtomicInteger stepCalls = new AtomicInteger();
    final AtomicInteger largestBatch = new AtomicInteger();
    final AtomicInteger probes = new AtomicInteger();
    final List<Amendment> amendments = new CopyOnWriteArrayList<>();

    /** Each call for steps waits for this. */
    volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

    /** The next step or amendment runs, its reply is lost, and the node stops. */
    volatile boolean losesReply;

    volatile boolean splitsByLedger;

    private final Map<String, Store> namespaces = new ConcurrentHashMap<>();

    FakeRemote() {
        RUNNING.put(location, this);
    }

    @Override
    public void close() {
        RUNNING.remove(location);
    }

    public static final class Provider implements StoreProvider {
        @Override
        public boolean handles(String location) {
            return RUNNING.containsKey(location);
        }

        @Override
        public Store open(String location, StoreContext context) {
            FakeRemote remote = RUNNING.get(location);
            return remote.new Connection(remote.namespaces.computeIfAbsent(
                    context.options().namespace(), absent -> new EmbeddedStore(context)));
        }
    }

    private void reach(Object node) {
        if (stopped.contains(node)) {
            throw StoreException.notRun("Connection refused", null);
        }
    }

    private <T> T call(String node, Supplier<T> work) {
        reach(node);
        T reply = work.get();
        if (losesReply) {
            losesReply = false;
            stopped.add(node);
            throw new StoreException("Read timed out", null);
        }
        return reply;
    }

    private final class Connection extends Layer implements Records {
        Connection(Store data) {
            super(data);
        }

        @Override
        public String node(Entry entry) {
            return Keys.text(entry.key()).startsWith(FAR) ? FAR : NEAR;
        }

        @Override
        public String node(String record) {
            return NEAR;
        }

        @Override
        public Object partition(Entry entry) {
            return splitsByLedger ? LedgerId.of(entry) : node(entry);
        }

        @Override
        public void probe(Object node, long now) {
            probes.incrementAndGet();
            reach(node);
        }

        @Override
        public boolean step(Entry first, boolean admissible, long now) {
            return call(node(first), () -> below.step(first, admissible, now));
        }

        @Override
        public void stepAll(List<Step> steps) {
            stepCalls.incrementAndGet();
            largestBatch.accumulateAndGet(steps.size(), Math::max);
            gate.join();
            super.stepAll(steps);
        }

        @Override
        public void amend(Amendment amendment, Entry entry, long receipt, long now) {
            call(node(entry), () -> {
                below.amend(amendment, entry, receipt, now);
                return amendments.add(amendment);
            });
        }

        @Override
        public Records records() {
            return this;
        }

        @Override
        public byte[] get(String key, long now) {
            reach(NEAR);
            return below.records().get(key, now);
        }

        @Override
        public boolean replace(String key, byte[] expected, byte[] value, long lifetime, long now) {
            reach(NEAR);
            return below.records().replace(key, expected, value, lifetime, now);
        }

        @Override
        public void close() {}
    }
}
