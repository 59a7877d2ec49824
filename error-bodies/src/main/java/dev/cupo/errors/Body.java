package dev.cupo.errors;

import org.jspecify.annotations.Nullable;

/**
 * A finished response body.
 *
 * @param contentType the value of {@code Content-Type}
 * @param bytes the content, which is not copied
 * @param language the value of {@code Content-Language}, or null to send none
 */
@SuppressWarnings("ArrayRecordComponent") // Written once and dropped; never compared.
public record Body(
        String contentType, byte[] bytes, @Nullable String language) {

    /** A body that declares no language. */
    public Body(String contentType, byte[] bytes) {
        this(contentType, bytes, null);
    }
}
