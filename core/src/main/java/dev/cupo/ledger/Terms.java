package dev.cupo.ledger;

import dev.cupo.limit.OnFailure;

/**
 * The terms on which an {@link Entry} is judged. They travel with each step and are never stored, which is why a new
 * quota applies at once and resets nothing.
 *
 * @param owner whoever made the terms; a store never looks at it
 * @param quota the units that return in each period
 * @param depth the most that may be held at once: the quota, or a smooth bucket's burst
 * @param ban for how many milliseconds a refusal bars the key, or 0
 * @param lease for how many milliseconds a shared store holds a slot that is not renewed
 * @param unchecked whether the store failed to answer, so that {@code onFailure} decided
 * @param routineRoom the least room with which an entry is {@linkplain Entry#isRoutine routine}; it follows from the rest
 */
public record Terms(
        Object owner,
        Book book,
        Meter meter,
        long quota,
        long depth,
        long cost,
        Role role,
        Charging charging,
        long ban,
        long lease,
        OnFailure onFailure,
        boolean unchecked,
        long routineRoom) {

    /** The largest quota. With it, every sum stays exact in a double, the only number that Redis scripts have. */
    public static final long MAX_QUOTA = 1_000_000_000_000_000L;

    /** The largest cost, which stands for all larger ones: it fits no quota. */
    public static final long MAX_COST = MAX_QUOTA + 1;

    /** Where usage stops rising. */
    public static final long MAX_USAGE = 2 * MAX_QUOTA;

    /** A quota that no usage reaches. Usage is still counted, because the quota may change. */
    public static final long UNLIMITED = 4 * MAX_QUOTA;

    /** What an entry's lack of room does to the step. */
    public enum Role {
        /** Refuses it. */
        ENFORCED,
        /** Nothing. */
        OBSERVED,
        /** Nothing, but its room excuses the entry before it, and it is charged when that one is. */
        RESERVE
    }

    /** When an entry takes its cost. */
    public enum Charging {
        IF_ADMITTED,
        ALWAYS,
        NEVER
    }

    public Terms(
            Object owner,
            Book book,
            Meter meter,
            long quota,
            long depth,
            long cost,
            Role role,
            Charging charging,
            long ban,
            long lease,
            OnFailure onFailure,
            boolean unchecked) {
        this(
                owner,
                book,
                meter,
                quota,
                depth,
                cost,
                role,
                charging,
                ban,
                lease,
                onFailure,
                unchecked,
                charging == Charging.IF_ADMITTED && depth <= MAX_QUOTA && !unchecked
                        ? cost + margin(depth)
                        : Long.MAX_VALUE);
    }

    /** Whether so few units are less than a tenth of the depth. */
    public boolean isNearLimit(long remaining) {
        return remaining < margin(depth);
    }

    private static long margin(long depth) {
        return (depth + 9) / 10;
    }

    public Terms withCost(long units) {
        return units == cost ? this : with(Math.min(units, MAX_COST), role, charging, ban, unchecked);
    }

    /** These terms, but taking nothing and banning nobody. */
    public Terms asPeek() {
        return with(cost, role, Charging.NEVER, 0, unchecked);
    }

    /** These terms, but taking the cost whether or not it fits. */
    public Terms asDebt() {
        return with(cost, role == Role.RESERVE ? role : Role.OBSERVED, Charging.ALWAYS, 0, false);
    }

    /** These terms, for the same meter in another book. */
    public Terms in(Book other) {
        return new Terms(owner, other, meter, quota, depth, cost, role, charging, ban, lease, onFailure, unchecked);
    }

    Terms asUnchecked() {
        return with(cost, role, charging, ban, true);
    }

    private Terms with(long cost, Role role, Charging charging, long ban, boolean unchecked) {
        return new Terms(owner, book, meter, quota, depth, cost, role, charging, ban, lease, onFailure, unchecked);
    }
}
