package dev.cupo.store.shared;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Terms;
import dev.cupo.ledger.Terms.Charging;
import dev.cupo.ledger.Terms.Role;
import dev.cupo.limit.Kind;
import dev.cupo.limit.OnFailure;
import dev.cupo.store.embedded.EmbeddedStore;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides steps in the place of a store that does not answer, each entry by its own {@link OnFailure}. */
final class Standby implements AutoCloseable {
    /** The wait that a refusal for want of a store reports: several probes, and about what a failover takes. */
    private static final long RETRY_MILLIS = 5_000;

    private final Store local;
    private final Arrears arrears;

    /** The receipt of a charged entry is the local store's; this is where else its units are. */
    private final Map<Entry, Arrear.Share> shares = Collections.synchronizedMap(new WeakHashMap<>());

    Standby(StoreContext context) {
        local = new EmbeddedStore(new StoreContext(
                context.options().withDirectory(null),
                context.secrets(),
                context.clock(),
                context.background(),
                context.health()));
        arrears = new Arrears(context.clock());
    }

    /**
     * Decides all the entries together, as the store would have.
     *
     * @param inDoubt whether the store may have taken this step, so that it must not be given it again
     */
    boolean step(Entry first, boolean admissible, boolean inDoubt, long now) {
        List<Entry> chain = first.chain();
        List<Entry> counted = chain.stream().filter(Standby::isLocal).toList();
        boolean admitted = admissible;
        for (Entry entry : chain) {
            entry.markUnchecked();
            if (entry.terms().onFailure() == OnFailure.ALLOW) {
                entry.report(Terms.UNLIMITED, Entry.NEVER, Entry.NO_RECEIPT);
            } else if (entry.terms().onFailure() == OnFailure.REFUSE) {
                entry.report(0, RETRY_MILLIS, Entry.NO_RECEIPT);
                admitted &= entry.terms().role() != Role.ENFORCED;
            }
        }
        admitted = count(counted, admitted, now);
        if (!inDoubt) {
            chain.stream().filter(Standby::isOwed).forEach(entry -> owe(entry, now));
        }
        return admitted;
    }

    private boolean count(List<Entry> entries, boolean admissible, long now) {
        Entry copy = null;
        for (int i = entries.size() - 1; i >= 0; i--) {
            copy = localCopy(entries.get(i), copy);
        }
        if (copy == null) {
            return admissible;
        }
        boolean admitted = local.step(copy, admissible, now);
        for (int i = 0; copy != null; i++, copy = copy.next()) {
            entries.get(i).report(copy.room(), copy.waitMillis(), copy.receipt());
        }
        return admitted;
    }

    private static boolean isLocal(Entry entry) {
        return entry.terms().onFailure() == OnFailure.LOCAL;
    }

    /** A debt is for work that is already done, so even a limit that refuses all else in an outage has to count it. */
    private static boolean isOwed(Entry entry) {
        Terms terms = entry.terms();
        boolean debt = terms.role() == Role.OBSERVED && terms.charging() == Charging.ALWAYS;
        return terms.role() != Role.RESERVE && (entry.isCharged() || (debt && terms.onFailure() == OnFailure.REFUSE));
    }

    private void owe(Entry entry, long now) {
        Entry reserve = entry.reserve();
        List<Entry> entries = reserve == null ? List.of(entry) : List.of(entry, reserve);
        List<Arrear.Share> owed = arrears.add(entries, now);
        for (int i = 0; i < owed.size(); i++) {
            Entry owing = entries.get(i);
            shares.put(owing, owed.get(i));
            if (!owing.isCharged()) {
                owing.report(owing.room(), owing.waitMillis(), owed.get(i).mark());
            }
        }
    }

    /**
     * Refunds or renews an entry that was charged here.
     *
     * @return the receipt to present to the store as well, if the units have been added there
     */
    long present(Amendment amendment, Entry entry, long receipt, long now) {
        if (isLocal(entry)) {
            local.amend(amendment, localCopy(entry, null), receipt, now);
        }
        Arrear.Share share = shares.get(entry);
        if (share == null) {
            return Entry.NO_RECEIPT;
        }
        return amendment == Amendment.REFUND ? share.refund(entry.terms(), now) : share.storeReceipt();
    }

    /** Repeats here a reset or a pardon that the store has made. */
    void forgive(Amendment amendment, Entry entry, long now) {
        local.amend(amendment, localCopy(entry, null), Entry.NO_RECEIPT, now);
        if (amendment == Amendment.RESET) {
            arrears.forget(entry, now);
        }
    }

    boolean isOwing() {
        return !arrears.isEmpty();
    }

    /**
     * Adds to the store what was counted here. Rates stay counted here too, so that a store that comes and goes hands
     * out no fresh quota; a capacity cannot, because any server may release it.
     */
    void settle(Store store, Predicate<Entry> reachable, int most) {
        arrears.settle(store, reachable, most, (debt, now) -> {
            if (debt.terms().meter().kind() == Kind.CAPACITY) {
                local.amend(Amendment.RELEASE, localCopy(debt, null), Entry.NO_RECEIPT, now);
            }
        });
    }

    private Entry localCopy(Entry entry, @Nullable Entry next) {
        Terms terms = entry.terms();
        return new Entry(terms.in(local.open(terms.meter())), entry.key(), next);
    }

    @Override
    public void close() {
        local.close();
    }
}
