package dev.cupo;

import dev.cupo.limit.PolicyException;
import dev.cupo.store.StoreStatistics;
import dev.cupo.store.embedded.EmbeddedStore;
import dev.cupo.store.shared.SharedStore;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreOptions;
import dev.cupo.store.spi.StoreProvider;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;

/** The stores that a policy names, each opened once. */
final class Stores implements AutoCloseable {
    private final StoreContext context;
    private final Map<String, Store> open = new LinkedHashMap<>();
    private final Map<String, SharedStore> shared = new ConcurrentHashMap<>();
    private final Lock lock = new ReentrantLock();

    Stores(StoreContext context) {
        this.context = context;
    }

    Store at(String location) {
        lock.lock();
        try {
            return open.computeIfAbsent(location, this::open);
        } finally {
            lock.unlock();
        }
    }

    private Store open(String location) {
        if (location.equals(StoreOptions.MEMORY)) {
            return new EmbeddedStore(context);
        }
        String name = StoreOptions.withoutPassword(location);
        String fault = "The store " + name;
        for (StoreProvider provider : ServiceLoader.load(StoreProvider.class, Stores.class.getClassLoader())) {
            if (provider.handles(location)) {
                try {
                    SharedStore store = SharedStore.around(provider.open(location, context), name, context);
                    shared.put(name, store);
                    return store;
                } catch (IllegalArgumentException e) {
                    throw new PolicyException(List.of(fault + " cannot be used: " + e.getMessage()));
                }
            }
        }
        String artifact = location.startsWith("redis") ? "cupo-redis" : "cupo-jcache";
        throw new PolicyException(List.of(fault + " needs the dependency dev.cupo:" + artifact + "."));
    }

    Map<String, StoreStatistics> statistics() {
        Map<String, StoreStatistics> statistics = new TreeMap<>();
        shared.forEach((name, store) -> store.statistics().ifPresent(figures -> statistics.put(name, figures)));
        return statistics;
    }

    /** Tells each store which of its meters these rules, the only ones in force, still use. */
    void retain(Collection<Rule> rules) {
        lock.lock();
        try {
            for (Store store : open.values()) {
                store.retain(rules.stream()
                        .filter(rule -> rule.store == store)
                        .flatMap(Rule::books)
                        .map(book -> book.meter().id())
                        .collect(Collectors.toSet()));
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            open.values().forEach(Store::close);
            open.clear();
        } finally {
            lock.unlock();
        }
    }
}
