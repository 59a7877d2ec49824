package dev.cupo.store;

import org.jspecify.annotations.Nullable;

/** A store did not answer, or could not be opened. The message holds no password and no key. */
public final class StoreException extends RuntimeException {
    public StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
