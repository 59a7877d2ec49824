package dev.cupo.jcache;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.shared.SharedStore;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The store when Ehcache has a tier off the heap or on disk. A full tier evicts even what it is advised to keep, so the
 * tiers get the short rates, and all else is where it would be without them.
 */
final class TieredStore implements Store {
    private final Store tiers;
    private final Store rest;
    private final BanningLimits banning = new BanningLimits();

    /** By the meter's id. */
    private final Map<String, Store> homes = new ConcurrentHashMap<>();

    TieredStore(StoreContext context) {
        // A tier can fail, so it alone gets a failure policy.
        tiers = SharedStore.around(
                TextStore.open(EhcacheVendor.PROVIDER, context, TextCaches::openBrief),
                JCacheStoreProvider.LOCATION,
                context);
        try {
            rest = new HeapStore(context, Flood.KEYS_FOR_THIS_HEAP);
        } catch (RuntimeException e) {
            tiers.close();
            throw e;
        }
    }

    @Override
    public Book open(Meter meter) {
        return homes.computeIfAbsent(
                        meter.id(), id -> TextCaches.isBrief(meter) && !banning.include(meter) ? tiers : rest)
                .open(meter);
    }

    private Store home(Terms terms) {
        return homes.getOrDefault(terms.meter().id(), rest);
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public Object partition(Entry entry) {
        return home(entry.terms()).partition(entry);
    }

    @Override
    public boolean isLikelyToRefuse(Entry first, long now) {
        return home(first.terms()).isLikelyToRefuse(first, now);
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        return home(first.terms()).step(first, admissible, now);
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        home(entry.terms()).amend(amendment, entry, receipt, now);
    }

    @Override
    public void scan(Terms terms, long now, Consumer<KeyUsage> visitor) {
        home(terms).scan(terms, now, visitor);
    }

    @Override
    public Records records() {
        return rest.records();
    }

    @Override
    public void close() {
        try (rest;
                tiers) {
            // Closes each, whichever fails.
        }
    }
}
