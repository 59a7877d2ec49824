package dev.cupo.store.spi;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Keeps ledgers. It knows nothing of tiers, statuses or HTTP, and is safe for any number of threads.
 *
 * <p>Each {@code now} is the caller's clock in epoch milliseconds. A store with a clock of its own decides by that,
 * which is why waits are reported as lengths of time. Any method but {@link #open} may throw {@link StoreException}.
 *
 * <p>A provider's store does no more than that, within the {@linkplain StoreOptions#timeout timeout}, and never repeats
 * a call that may have run. The engine adds the failure policy and its events, the renewal of leases, the combining of
 * steps and the memory of spent keys.
 */
public interface Store extends AutoCloseable {

    /**
     * The handle to put into this meter's terms. Meters with equal ids get the same ledgers. It asks no server, and
     * throws only if the meter needs a folder that cannot be opened.
     */
    Book open(Meter meter);

    /**
     * Says that only the meters with these ids are still in the policy, so that the memory of the others can be freed.
     * Their books must go on working, for requests that are under way.
     */
    default void retain(Set<String> meters) {}

    /**
     * Atomically does for a chain of entries what {@link Ledger} describes, and leaves a report in
     * each. The entries share a partition, no two share a meter, and meters come in the same order in every step.
     *
     * @param admissible false if something outside this step has already refused the request
     * @return whether the request is admitted
     */
    boolean step(Entry first, boolean admissible, long now);

    /**
     * Takes steps that start with the same ledger as if one after the other, and {@linkplain Step#decide decides} each.
     * A store overrides this to spend one round trip on them all. If it throws, the steps that it had decided stand.
     */
    default void stepAll(List<Step> steps) {
        for (Step step : steps) {
            step.decide(step(step.first(), step.admissible(), step.now()));
        }
    }

    /**
     * Whether the store itself sends concurrent steps together. If not, the engine keeps one call in flight for each
     * ledger, and hands the steps that arrive meanwhile to {@link #stepAll}.
     */
    default boolean combinesSteps() {
        return false;
    }

    /**
     * Entries can share a step if their partitions are equal. A reserve is never asked: it stays with the entry that it
     * excuses.
     */
    default Object partition(Entry entry) {
        return this;
    }

    /** True if all entries are known to share one {@link #partition}, so that none need be asked for its own. */
    default boolean isWhole() {
        return false;
    }

    /**
     * Whether a step over several partitions is worth offering. The store may decline it: it then charges nothing,
     * reports room in every entry and returns false, and is given the partitions one by one.
     */
    default boolean spansPartitions() {
        return false;
    }

    /**
     * Changes the ledger of one entry, whatever follows it. The receipt is one that a step reported for that entry,
     * or {@link Entry#NO_RECEIPT} if the amendment needs none.
     */
    void amend(Amendment amendment, Entry entry, long receipt, long now);

    /** Visits each key of these terms' meter that has usage or a ban, in no order and not atomically. */
    void scan(Terms terms, long now, Consumer<KeyUsage> visitor);

    /** What a scan reports of a ledger; empty if it has neither usage nor a ban. */
    static Optional<KeyUsage> usage(String key, Ledger ledger, Terms terms, long now) {
        long used = ledger.usage(terms, now);
        long ban = Math.max(0, ledger.bannedUntil() - now);
        return used > 0 || ban > 0 ? Optional.of(new KeyUsage(key, used, Duration.ofMillis(ban))) : Optional.empty();
    }

    Records records();

    /**
     * The part of the store that holds this entry's partition and can fail by itself, such as one primary of a cluster.
     * After a failure, no call goes to an equal node until a {@link #probe} of it succeeds. Does no I/O, and never throws.
     */
    default Object node(Entry entry) {
        return this;
    }

    /** As {@link #node(Entry)}, for the key of a record. */
    default Object node(String record) {
        return this;
    }

    /**
     * Returns normally if the keys of a node that failed can be written again, there or wherever they have moved. It is
     * called in the background, so it is the place to reconnect or to learn a new topology.
     */
    default void probe(Object node, long now) {
        records().replace("probe", null, new byte[] {1}, 1, now);
    }

    /** False if the ledgers are in this process, where there is no outage to plan for and no round trip to save. */
    default boolean isRemote() {
        return true;
    }

    /** Whether this step has just been refused, which makes it the best of a request's steps to take first. */
    default boolean isLikelyToRefuse(Entry first, long now) {
        return false;
    }

    @Override
    void close();
}
