package dev.cupo.client;

import java.time.Duration;
import java.util.Optional;

/**
 * How a call ended.
 *
 * @param <R> the HTTP library's type of response
 * @param response the last response, whatever its status, with its whole body
 * @param errorCode the code in the body, if the status is 400 or above
 * @param retryAfter the wait that the last response asked for
 * @param attempts how many times the request was sent
 * @param idempotencyKey the key that every attempt carried; send it again to resume the call later
 */
public record Outcome<R>(
        R response,
        Optional<String> errorCode,
        Optional<Duration> retryAfter,
        int attempts,
        Optional<String> idempotencyKey) {}
