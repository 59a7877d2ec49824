package dev.cupo.store.shared;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.limit.Kind;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Renews the lease of each slot that this server holds, until the slot is given back. */
final class Renewer extends Layer {
    private static final Duration PAUSE = Duration.ofMillis(100);

    /** So a lease outlives one lost renewal. */
    private static final int RENEWALS_PER_LEASE = 3;

    private record Slot(long receipt, Moment renewedAt) {}

    private final Map<Entry, Slot> slots = new ConcurrentHashMap<>();
    private final InstantSource clock;

    private Renewer(Store below, InstantSource clock) {
        super(below);
        this.clock = clock;
    }

    static Renewer start(Store below, StoreContext context) {
        Renewer renewer = new Renewer(below, context.clock());
        context.background().every(PAUSE, "leases", renewer::renew);
        return renewer;
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        boolean admitted = below.step(first, admissible, now);
        for (Entry entry = first; entry != null; entry = entry.next()) {
            if (isSlot(entry) && entry.isCharged()) {
                slots.put(entry, new Slot(entry.receipt(), Moment.at(now)));
            }
        }
        return admitted;
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        if (amendment == Amendment.REFUND && isSlot(entry)) {
            slots.remove(entry);
        }
        below.amend(amendment, entry, receipt, now);
    }

    private static boolean isSlot(Entry entry) {
        return entry.terms().meter().kind() == Kind.CONCURRENT;
    }

    private void renew() {
        slots.forEach((entry, slot) -> {
            long now = clock.millis();
            if (!slot.renewedAt.isWithin(entry.terms().lease() / RENEWALS_PER_LEASE, now)
                    && slots.replace(entry, slot, new Slot(slot.receipt, Moment.at(now)))) {
                below.amend(Amendment.RENEW, entry, slot.receipt, now);
            }
        });
    }
}
