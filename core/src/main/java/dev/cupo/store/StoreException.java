package dev.cupo.store;

import org.jspecify.annotations.Nullable;

/** A store did not answer, or could not be opened. The message holds no password and no key. */
public final class StoreException extends RuntimeException {
    private final boolean mayHaveRun;
    private final boolean outage;

    public StoreException(String message, @Nullable Throwable cause) {
        this(message, cause, true, true);
    }

    private StoreException(String message, @Nullable Throwable cause, boolean mayHaveRun, boolean outage) {
        super(message, cause);
        this.mayHaveRun = mayHaveRun;
        this.outage = outage;
    }

    /** The failure of a call that certainly changed nothing: it was never sent, or the store turned it down. */
    public static StoreException notRun(String message, @Nullable Throwable cause) {
        return new StoreException(message, cause, false, true);
    }

    /** The store works, but what it has for one key cannot be read. The call is not one to repeat. */
    public static StoreException unreadable(String message, @Nullable Throwable cause) {
        return new StoreException(message, cause, true, false);
    }

    /** The store works, but has no room for this, and changed nothing. */
    public static StoreException full(String message) {
        return new StoreException(message, null, false, false);
    }

    /** Whether calls for other keys would fail too. */
    public boolean isOutage() {
        return outage;
    }

    /** Whether the store turned the call down for want of room, and would take one for a key that it has. */
    public boolean isFull() {
        return !outage && !mayHaveRun;
    }

    /** Whether the store may have made the change, in which case a repeat could make it twice. */
    public boolean mayHaveRun() {
        return mayHaveRun;
    }
}
