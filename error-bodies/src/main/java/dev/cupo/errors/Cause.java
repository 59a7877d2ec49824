package dev.cupo.errors;

import java.util.Locale;

/** Why a request was refused. */
public enum Cause {
    /** A rate's quota is spent. */
    RATE(429),
    /** Every slot is taken. */
    CONCURRENCY(429),
    /** A capacity is full. */
    CAPACITY(429),
    /** The request lacks a fact of a limit's key. */
    MISSING_FACT(400),
    /** A form field that a limit reads has several values. */
    AMBIGUOUS_FACT(400),
    /** The cost is not a positive whole number. */
    BAD_COST(400),
    /** The store did not answer. */
    STORE_FAILURE(503),
    /** The body has too many bytes. */
    BODY_TOO_LARGE(413),
    /** A JSON array has too many items. */
    TOO_MANY_ITEMS(422),
    /** A query value is above its maximum. */
    VALUE_TOO_LARGE(422),
    /** The body had to be checked and could not be read. */
    UNREADABLE_BODY(400),
    /** The request has no {@code Idempotency-Key}. */
    IDEMPOTENCY_KEY_REQUIRED(428),
    /** The {@code Idempotency-Key} is not well-formed. */
    IDEMPOTENCY_KEY_MALFORMED(400),
    /** Nothing says whose the {@code Idempotency-Key} is. */
    IDEMPOTENCY_SCOPE_MISSING(400),
    /** The {@code Idempotency-Key} belongs to a different request. */
    IDEMPOTENCY_KEY_REUSED(422),
    /** The first request with this {@code Idempotency-Key} is still running. */
    IDEMPOTENCY_IN_PROGRESS(409),
    /** The first request with this {@code Idempotency-Key} ran, but its response was too large or broke off. */
    IDEMPOTENCY_RESPONSE_NOT_KEPT(409);

    private final int status;
    private final String key = name().toLowerCase(Locale.ROOT);

    Cause(int status) {
        this.status = status;
    }

    /** The HTTP status, unless the policy sets another. */
    public int status() {
        return status;
    }

    /** Its name in the message bundles. */
    String key() {
        return key;
    }

    boolean isSpentQuota() {
        return this == RATE || this == CONCURRENCY || this == CAPACITY;
    }
}
