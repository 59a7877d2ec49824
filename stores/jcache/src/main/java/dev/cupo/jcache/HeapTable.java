package dev.cupo.jcache;

import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import dev.cupo.limit.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import javax.cache.Cache;
import javax.cache.CacheManager;
import org.ehcache.config.builders.CacheConfigurationBuilder;
import org.ehcache.config.builders.ResourcePoolsBuilder;
import org.ehcache.jsr107.Eh107Configuration;

/**
 * The ledgers of one meter, held by reference in Ehcache, so that a step copies nothing however long the log is.
 * Ehcache evicts by age, and a flood of new keys makes all others old, so those that matter are in a second cache too.
 */
final class HeapTable implements Book {
    private final Meter meter;

    /** Where every step looks first. */
    private final Cache<Object, Ledger> recent;

    /** Callers who have no room left, whom only their like can displace. */
    private final Cache<Object, Ledger> spent;

    private final List<Cache<Object, Ledger>> caches;

    HeapTable(Meter meter, CacheManager manager, long maxKeys) {
        this.meter = meter;
        if (meter.kind() == Kind.CONCURRENT) {
            recent = spent = create(manager, meter.id() + "-held", Long.MAX_VALUE);
            caches = List.of(recent);
        } else {
            recent = create(manager, meter.id() + "-recent", maxKeys);
            spent = create(manager, meter.id() + "-spent", maxKeys);
            caches = List.of(recent, spent);
        }
    }

    private static Cache<Object, Ledger> create(CacheManager manager, String name, long entries) {
        return manager.createCache(
                name,
                Eh107Configuration.fromEhcacheCacheConfiguration(CacheConfigurationBuilder.newCacheConfigurationBuilder(
                        Object.class, Ledger.class, ResourcePoolsBuilder.heap(entries))));
    }

    @Override
    public Meter meter() {
        return meter;
    }

    /** The key's ledger, locked. */
    Ledger lock(Object key) {
        while (true) {
            Ledger ledger = recent.get(key);
            if (ledger == null) {
                ledger = recall(key);
                if (!recent.putIfAbsent(key, ledger)) {
                    continue;
                }
            }
            if (ledger.lock()) {
                return ledger;
            }
            forget(key, ledger);
        }
    }

    private Ledger recall(Object key) {
        Ledger ledger = spent.get(key);
        return ledger == null ? Ledger.shared(meter) : ledger;
    }

    /** Protects the locked ledger of an entry that has its report, if the caller must stay refused. */
    void rank(Entry entry, Ledger ledger, long now) {
        if (Flood.mustSpare(entry, ledger, now) && !ledger.equals(spent.get(entry.key()))) {
            spent.put(entry.key(), ledger);
        }
    }

    /** Nothing evicts the ledgers of slots, so each leaves as soon as it is empty. */
    void unlock(Object key, Ledger ledger, long now) {
        if (meter.kind() == Kind.CONCURRENT) {
            unlockOrDrop(key, ledger, now);
        } else {
            ledger.unlock();
        }
    }

    private void unlockOrDrop(Object key, Ledger ledger, long horizon) {
        if (ledger.expiresAt() <= horizon) {
            ledger.retire();
            forget(key, ledger);
        } else {
            ledger.unlock();
        }
    }

    private void forget(Object key, Ledger retired) {
        caches.forEach(cache -> cache.remove(key, retired));
    }

    /** Expires ledgers by the engine's clock, which Ehcache does not know, and without waiting for traffic. */
    void sweep(long now) {
        forEach((key, ledger) -> {
            if (ledger.lock()) {
                unlockOrDrop(key, ledger, now - Sweeper.GRACE);
            }
        });
    }

    Map<Object, Ledger> ledgers() {
        Map<Object, Ledger> ledgers = new HashMap<>();
        forEach(ledgers::putIfAbsent);
        return ledgers;
    }

    /** Visits a key once for each cache that has it. */
    private void forEach(BiConsumer<Object, Ledger> visitor) {
        for (Cache<Object, Ledger> cache : caches) {
            for (Cache.Entry<Object, Ledger> kept : cache) {
                // It is null if it has gone meanwhile.
                if (kept != null) {
                    visitor.accept(kept.getKey(), kept.getValue());
                }
            }
        }
    }
}
