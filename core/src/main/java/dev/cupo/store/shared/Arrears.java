package dev.cupo.store.shared;

import dev.cupo.ledger.Entry;
import dev.cupo.limit.Kind;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.LedgerId;
import dev.cupo.store.spi.Store;
import java.lang.System.Logger.Level;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;

/** What this server has counted and the store has not. Each meter is bounded by itself, so none crowds out another. */
final class Arrears {
    private static final System.Logger LOG = System.getLogger("dev.cupo");
    private static final int MOST_KEYS = 50_000;

    private final InstantSource clock;
    private final Map<String, ConcurrentMap<Object, Arrear>> byMeter = new ConcurrentHashMap<>();
    private final Set<String> overflowed = ConcurrentHashMap.newKeySet();

    Arrears(InstantSource clock) {
        this.clock = clock;
    }

    /** Adds the cost of one limit's entry and of its reserve, if it has one. Returns a share for each, or none. */
    List<Arrear.Share> add(List<Entry> entries, long now) {
        Entry last = entries.get(entries.size() - 1);
        String meter = last.terms().meter().id();
        Map<Object, Arrear> arrears = byMeter.computeIfAbsent(meter, absent -> new ConcurrentHashMap<>());
        // Each slot needs a lease of its own.
        Object key = last.terms().meter().kind() == Kind.CONCURRENT ? new Object() : last.key();
        while (arrears.size() < MOST_KEYS || arrears.containsKey(key)) {
            Arrear arrear = arrears.computeIfAbsent(key, absent -> new Arrear(entries));
            List<Arrear.Share> shares = arrear.add(entries, now);
            if (!shares.isEmpty()) {
                return shares;
            }
            arrears.remove(key, arrear);
        }
        if (overflowed.add(meter)) {
            LOG.log(
                    Level.WARNING,
                    "The limit " + meter + " has counted " + MOST_KEYS
                            + " keys without its store. Further keys are limited, but will not be added to the store.");
        }
        return List.of();
    }

    void forget(Entry entry, long now) {
        LedgerId ledger = LedgerId.of(entry);
        byMeter.values().forEach(arrears -> arrears.values().forEach(arrear -> arrear.forget(ledger, now)));
    }

    boolean isEmpty() {
        return byMeter.values().stream().allMatch(Map::isEmpty);
    }

    /**
     * Drops what has returned, and adds up to {@code most} of the others to the store. A full store still takes the
     * keys that it has, so it is offered each arrear once, and after that one at a time until it has room.
     *
     * @param added hears of each debt that the store has taken, and when
     * @throws StoreException at the first failure of another kind
     */
    void settle(Store store, Predicate<Entry> reachable, int most, ObjLongConsumer<Entry> added) {
        int left = most;
        boolean full = false;
        for (ConcurrentMap<Object, Arrear> arrears : byMeter.values()) {
            for (Map.Entry<Object, Arrear> owed : arrears.entrySet()) {
                Arrear arrear = owed.getValue();
                Predicate<Entry> offered = full && arrear.lackedRoom() ? debt -> false : reachable;
                try {
                    if (arrear.settle(store, offered, clock.millis(), added)) {
                        arrears.remove(owed.getKey(), arrear);
                        left--;
                    }
                } catch (StoreException e) {
                    if (!e.isFull()) {
                        throw e;
                    }
                    full = true;
                    left--;
                }
                if (left == 0) {
                    return;
                }
            }
        }
    }
}
