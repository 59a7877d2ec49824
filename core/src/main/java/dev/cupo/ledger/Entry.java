package dev.cupo.ledger;

import dev.cupo.ledger.Terms.Charging;
import dev.cupo.ledger.Terms.Role;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of a step: a key and its terms going in, the store's report coming out. The entries of a step form a chain,
 * so that a decision on one limit allocates this object and no other.
 */
public final class Entry {
    /** The wait for what will never come, and the return time of a unit that only a release returns. */
    public static final long NEVER = (1L << 43) - 1;

    /** The receipt of an entry that holds nothing. All others are positive. */
    public static final long NO_RECEIPT = 0;

    private static final long DUE = -1;
    private static final VarHandle RECEIPT = ConstantBootstraps.fieldVarHandle(
            MethodHandles.lookup(), "receipt", VarHandle.class, Entry.class, long.class);

    private final Object key;
    private Terms terms;
    private @Nullable Entry next;
    private long room;
    private long wait;
    private long receipt;

    public Entry(Terms terms, Object key, @Nullable Entry next) {
        this.terms = terms;
        this.key = key;
        this.next = next;
    }

    public Terms terms() {
        return terms;
    }

    /** One of {@link Keys}. */
    public Object key() {
        return key;
    }

    public @Nullable Entry next() {
        return next;
    }

    public void link(@Nullable Entry next) {
        this.next = next;
    }

    /** This entry and those that follow it. */
    public List<Entry> chain() {
        List<Entry> chain = new ArrayList<>();
        for (Entry entry = this; entry != null; entry = entry.next) {
            chain.add(entry);
        }
        return chain;
    }

    /** The reserve that can excuse this entry. */
    public @Nullable Entry reserve() {
        return next != null && next.terms.role() == Role.RESERVE ? next : null;
    }

    /** The entry of the next limit, past this one's reserve. */
    public @Nullable Entry nextLimit() {
        Entry reserve = reserve();
        return reserve == null ? next : reserve.next;
    }

    /**
     * Decides the step that starts here, once each entry's room is known, and marks the entries that are to be charged.
     *
     * @param admissible false if something outside this step has already refused the request
     */
    public boolean judge(boolean admissible) {
        if (admissible && markDue(true)) {
            return true;
        }
        markDue(false);
        return false;
    }

    /** Marks what is charged if the step has this outcome, and returns whether no entry refuses. */
    private boolean markDue(boolean admitted) {
        boolean unopposed = true;
        boolean due = false;
        for (Entry entry = this; entry != null; entry = entry.next) {
            Role role = entry.terms.role();
            if (role != Role.RESERVE) {
                boolean passes = entry.passes();
                Charging charging = entry.terms.charging();
                unopposed &= passes || role != Role.ENFORCED;
                due = charging == Charging.IF_ADMITTED ? admitted && passes : charging == Charging.ALWAYS;
            }
            entry.receipt = due ? DUE : NO_RECEIPT;
        }
        return unopposed;
    }

    /** Records what a store found; see {@link #room}, {@link #waitMillis} and {@link #receipt}. */
    public void report(long room, long wait, long receipt) {
        this.room = room;
        this.wait = wait;
        this.receipt = receipt;
    }

    /** Records that the store did not answer, so that any report is that of the failure policy. */
    public void markUnchecked() {
        terms = terms.asUnchecked();
    }

    /** Has the entry judged in another book of the same meter. */
    public void moveTo(Book book) {
        if (book != terms.book()) {
            terms = terms.in(book);
        }
    }

    /** The units that were free before the step: negative when over the quota, and at most 0 during a ban. */
    public long room() {
        return room;
    }

    /** The units that are free now. */
    public long remaining() {
        return Math.max(0, isCharged() ? room - terms.cost() : room);
    }

    /** The time until {@link #awaited} units are free, or {@link #NEVER}. */
    public long waitMillis() {
        return wait;
    }

    /** The cost, if the caller may have to wait for it to fit; else one unit more than is free. */
    long awaited() {
        boolean mayBeRefused = !isCharged() || terms.charging() == Charging.ALWAYS;
        return mayBeRefused ? Math.max(terms.cost(), remaining() + 1) : remaining() + 1;
    }

    /** What identifies the units taken, to the store that gave them. */
    public long receipt() {
        return receipt;
    }

    /** Gives up the receipt. Of several threads that race to give the units back, only one gets it. */
    public long surrender() {
        return (long) RECEIPT.getAndSet(this, NO_RECEIPT);
    }

    public boolean isCharged() {
        return receipt != NO_RECEIPT;
    }

    public boolean fits() {
        return room >= terms.cost();
    }

    /**
     * Whether there is nothing to tell but that the cost is taken if the step is admitted, as with most entries: the
     * store has answered, and the cost fits a quota that has an end, without coming {@linkplain Terms#isNearLimit near} it.
     */
    public boolean isRoutine() {
        return room >= terms.routineRoom();
    }

    public boolean passes() {
        if (fits()) {
            return true;
        }
        Entry reserve = reserve();
        return reserve != null && reserve.fits();
    }

    public boolean refuses() {
        return !passes() && terms.role() == Role.ENFORCED;
    }
}
