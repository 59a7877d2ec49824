package dev.cupo;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Terms;
import dev.cupo.ledger.Terms.Role;
import dev.cupo.limit.Kind;
import dev.cupo.limit.Limit;
import dev.cupo.limit.OnFailure;
import dev.cupo.limit.Statuses;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one request stands with one limit. */
public final class Standing {
    /** Why a limit refuses. */
    public enum Reason {
        /** The quota has no room for the cost, or the key is banned. */
        SPENT,
        MISSING_FACT,
        BAD_COST,
        STORE_FAILURE
    }

    final Entry entry;
    private final long now;

    /** Whether the request will not count, whatever its status. */
    private boolean waived;

    Standing(Entry entry, long now) {
        this.entry = entry;
        this.now = now;
    }

    /** One for each limit in a chain. */
    static List<Standing> of(@Nullable Entry first, long now) {
        if (first != null && first.nextLimit() == null) {
            return List.of(new Standing(first, now));
        }
        List<Standing> standings = new ArrayList<>();
        for (Entry entry = first; entry != null; entry = entry.nextLimit()) {
            standings.add(new Standing(entry, now));
        }
        return standings;
    }

    public Limit limit() {
        return Rule.of(entry).limit;
    }

    /** The key as it may be logged: an HMAC if it may hold what a client sent. */
    public String key() {
        return Rule.of(entry).storedKey(entry);
    }

    /** The counter that judged the request; empty if it lacked a key, or the application does the counting. */
    public Optional<Counter> counter() {
        Rule rule = Rule.of(entry);
        return rule.isUnstored(entry) ? Optional.empty() : Optional.of(new Counter(rule, entries()));
    }

    /** False for a limit in shadow. */
    public boolean enforced() {
        return isEnforced(entry);
    }

    /** A charge refuses nothing, so its entry is only observed even if its limit is enforced. */
    static boolean isEnforced(Entry entry) {
        Role role = entry.terms().role();
        return role == Role.ENFORCED
                || (role == Role.OBSERVED && Rule.of(entry).limit.mode() == Limit.Mode.ENFORCE);
    }

    /** Whether the limit lets the request through; for one in shadow, whether it would. */
    public boolean passed() {
        return entry.passes();
    }

    /** Why it did not pass, if it did not. */
    public Reason reason() {
        if (entry.key() instanceof Objection objection) {
            return objection.reason();
        }
        return unchecked() && entry.terms().onFailure() == OnFailure.REFUSE ? Reason.STORE_FAILURE : Reason.SPENT;
    }

    /** The fact that is missing, or that holds a bad cost. */
    public Optional<String> fact() {
        return entry.key() instanceof Objection objection ? Optional.of(objection.fact()) : Optional.empty();
    }

    /** Whether the store failed to answer, so that {@code on-failure} decided. */
    public boolean unchecked() {
        return entry.terms().unchecked();
    }

    /** Whether {@link #remaining} and {@link #resetAt} mean anything: the quota has an end, and usage was counted. */
    public boolean metered() {
        return isMetered(entry);
    }

    static boolean isMetered(Entry entry) {
        Terms terms = entry.terms();
        return entry.room() <= Terms.MAX_QUOTA // More is an unlimited quota's, or marks an entry that nobody judged.
                && (entry.isRoutine()
                        || (!(entry.key() instanceof Objection)
                                && (!terms.unchecked() || terms.onFailure() == OnFailure.LOCAL)));
    }

    /** The caller's quota, which is {@link Long#MAX_VALUE} if unlimited. */
    public long quota() {
        return entry.terms().quota() == Terms.UNLIMITED
                ? Long.MAX_VALUE
                : entry.terms().quota();
    }

    public long cost() {
        return entry.terms().cost();
    }

    /** The units held, this request's included. It can exceed the quota, and during a ban it is at least that. */
    public long used() {
        return Math.max(0, entry.terms().depth() - entry.room()) + (entry.isCharged() ? cost() : 0);
    }

    /** The units left, in the quota or in the caller's floor; {@link Long#MAX_VALUE} if not {@link #metered}. */
    public long remaining() {
        return remaining(entry);
    }

    static long remaining(Entry entry) {
        if (!isMetered(entry)) {
            return Long.MAX_VALUE;
        }
        if (entry.terms().ban() > 0 && !entry.fits()) {
            return 0;
        }
        Entry reserve = entry.reserve();
        return reserve == null ? entry.remaining() : Math.max(entry.remaining(), reserve.remaining());
    }

    /** The units that will be left if the response has this status. */
    public long remainingAfter(int status) {
        Statuses statuses = limit().counting().statuses();
        if (statuses == null || waived || !metered() || limit().usedFrom() != null) {
            return remaining();
        }
        Entry reserve = entry.reserve();
        long room = reserve == null ? entry.room() : Math.max(entry.room(), reserve.room());
        return Math.max(0, statuses.contains(status) ? room - cost() : room);
    }

    /** When the decision was made, in epoch milliseconds. */
    public long decidedAt() {
        return now;
    }

    /** When the limit next gains room, or has room for the cost if it lacks that; empty if time alone brings none. */
    public Optional<Instant> resetAt() {
        long wait = waitMillis();
        return wait == Entry.NEVER ? Optional.empty() : Optional.of(Instant.ofEpochMilli(now + wait));
    }

    long waitMillis() {
        return waitMillis(entry);
    }

    static long waitMillis(Entry entry) {
        Entry reserve = entry.reserve();
        long wait = reserve == null ? entry.waitMillis() : Math.min(entry.waitMillis(), reserve.waitMillis());
        Terms terms = entry.terms();
        return terms.meter().kind() == Kind.CONCURRENT ? Math.min(wait, terms.lease()) : wait;
    }

    void waive() {
        waived = true;
    }

    boolean isWaived() {
        return waived;
    }

    /** Whether the cost would be refused even with nothing held. */
    boolean neverFits() {
        Entry reserve = entry.reserve();
        return cost() > entry.terms().depth()
                && (reserve == null || cost() > reserve.terms().depth());
    }

    /** The limit's own entry and its reserve's. */
    List<Entry> entries() {
        Entry reserve = entry.reserve();
        return reserve == null ? List.of(entry) : List.of(entry, reserve);
    }

    @Override
    public String toString() {
        return limit().name() + (passed() ? " passed" : " refused") + (metered() ? ", " + remaining() + " left" : "");
    }
}
