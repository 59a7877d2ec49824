package dev.cupo.store.shared;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.store.spi.Store;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Answers a flood of one refused step from memory. A {@link Refusal} is found by the step's keys and terms, so another
 * quota or cost misses it. Any change that this server makes to one of its ledgers voids it, and it is short-lived,
 * which covers the changes of other servers.
 *
 * <p>Both tables have a fixed size and no chains. A collision costs a call to the store, and nothing else.
 */
final class SpentKeys extends Layer {
    private static final int SIZE = 1 << 13;

    private final AtomicReferenceArray<@Nullable Refusal> refusals = new AtomicReferenceArray<>(SIZE);

    /** How often this server has changed the ledgers of each hash. */
    private final AtomicLongArray changes = new AtomicLongArray(SIZE);

    SpentKeys(Store below) {
        super(below);
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        int place = place(first);
        long version = version(first);
        Refusal known = refusal(place, first);
        if (known != null && known.holds(version, now) && (known.isOwn() || !admissible)) {
            known.repeat(first, now);
            return false;
        }
        boolean admitted;
        try {
            admitted = below.step(first, admissible, now);
        } finally {
            noteChanges(first);
        }
        if (!admitted && Refusal.isRepeatable(first)) {
            refusals.set(place, Refusal.of(first, version, now, known));
        } else if (known != null) {
            refusals.set(place, null);
        }
        return admitted;
    }

    @Override
    public boolean isLikelyToRefuse(Entry first, long now) {
        Refusal known = refusal(place(first), first);
        return known != null && known.isFlood() && known.isOwn();
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        try {
            below.amend(amendment, entry, receipt, now);
        } finally {
            noteChange(entry);
        }
    }

    private @Nullable Refusal refusal(int place, Entry first) {
        Refusal refusal = refusals.get(place);
        return refusal != null && refusal.isOf(first) ? refusal : null;
    }

    private void noteChanges(Entry first) {
        for (Entry entry = first; entry != null; entry = entry.next()) {
            if (entry.isCharged() || Refusal.mayHaveBanned(entry)) {
                noteChange(entry);
            }
        }
    }

    private void noteChange(Entry entry) {
        changes.incrementAndGet(index(hash(entry)));
    }

    /** Differs from any earlier version if one of the step's ledgers has changed since. */
    private long version(Entry first) {
        long version = 0;
        for (Entry entry = first; entry != null; entry = entry.next()) {
            version += changes.get(index(hash(entry)));
        }
        return version;
    }

    private static int place(Entry first) {
        int hash = 0;
        for (Entry entry = first; entry != null; entry = entry.next()) {
            hash = 31 * (31 * hash + hash(entry)) + Long.hashCode(entry.terms().cost());
        }
        return index(hash);
    }

    private static int hash(Entry entry) {
        return 31 * entry.terms().meter().id().hashCode() + entry.key().hashCode();
    }

    private static int index(int hash) {
        return (hash ^ (hash >>> 16)) & (SIZE - 1);
    }
}
