package dev.cupo.client;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the policy needs of a response.
 *
 * @param replayed whether it is the kept response of an earlier request with the same idempotency key
 */
record Answer(
        int status,
        @Nullable String errorCode,
        @Nullable Duration retryAfter,
        boolean replayed,
        List<Reading> readings) {

    static boolean isError(int status) {
        return status >= 400;
    }

    /** Reads a response; {@code body} is the start of an error's body, and empty for any other status. */
    static Answer of(int status, Headers headers, byte[] body, Instant serverTime) {
        return new Answer(
                status,
                body.length == 0 ? null : ErrorCodes.find(body, headers),
                HeaderValues.retryAfter(headers.get("Retry-After"), serverTime),
                "replayed".equalsIgnoreCase(headers.get("Idempotency-Status")),
                RateHeaders.read(headers, serverTime));
    }

    /** The lowest Remaining; there must be a reading. */
    long fewestLeft() {
        return readings.stream().mapToLong(Reading::remaining).min().orElseThrow();
    }

    /** Whether this is a refusal that waiting will not cure, such as a month's quota or a capacity. */
    boolean isLastingRefusal() {
        return status == 429 && retryAfter == null;
    }
}
