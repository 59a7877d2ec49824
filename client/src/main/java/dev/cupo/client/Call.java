package dev.cupo.client;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One request, through all its attempts. It makes every decision; an adapter only moves bytes, and calls
 * {@link #sending} and then {@link #accepts} during each attempt.
 */
final class Call {
    static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS", "TRACE");

    /** Sends the request once. A response that the call does not accept must be left closed. */
    @FunctionalInterface
    interface Attempt<R> {
        R send() throws IOException, InterruptedException;
    }

    private final Retries retries;
    private final @Nullable Pacer pacer;
    private final boolean generatesKeys;
    private final Timekeeper time;

    // Volatile, because an HTTP library may report the response on a thread of its own.
    private volatile @Nullable String key;
    private volatile boolean repeatable;
    private volatile int attempts;
    private volatile Pace.@Nullable Turn turn;
    private volatile @Nullable Answer accepted;
    private volatile @Nullable Duration pause;

    Call(Retries retries, @Nullable Pacer pacer, boolean generatesKeys, Timekeeper time) {
        this.retries = retries;
        this.pacer = pacer;
        this.generatesKeys = generatesKeys;
        this.time = time;
    }

    <R> Outcome<R> run(Attempt<R> attempt) throws IOException, InterruptedException {
        for (int number = 1; ; number++) {
            attempts = number;
            pause = null;
            try {
                R response = attempt.send();
                Answer answer = accepted;
                if (answer != null) {
                    return outcome(response, answer);
                }
            } catch (IOException e) {
                // Once a response is accepted, part of its body may have reached the application.
                if (pause == null && accepted == null && repeatable) {
                    pause = retries.afterFailure(number);
                }
                if (pause == null) {
                    throw e;
                }
            } finally {
                endTurn(null);
            }
            Duration wait = pause;
            if (wait == null) {
                throw new IllegalStateException("The request bypassed Cupo: build it from the target that send gives");
            }
            time.sleeper().sleep(wait);
        }
    }

    /**
     * Waits until the request may go.
     *
     * @param resendable whether its body can be produced again
     * @return the {@code Idempotency-Key} to set on it, if any
     */
    @Nullable
    String sending(String method, URI uri, Headers request, boolean resendable) throws InterruptedException {
        boolean read = READS.contains(method);
        if (key == null) {
            String own = request.get(IDEMPOTENCY_KEY);
            if (own != null && !own.isBlank()) {
                key = own;
            } else if (!read && generatesKeys) {
                key = UUID.randomUUID().toString();
            }
        }
        repeatable = resendable && (read || key != null);
        if (pacer != null) {
            turn = pacer.awaitTurn(method, uri, request);
        }
        return key;
    }

    /**
     * Whether this response ends the call, and so goes to the application.
     *
     * @param body the start of the body if the status is an error, else empty
     */
    boolean accepts(int status, Headers response, byte[] body) {
        Answer answer = Answer.of(status, response, body, time.serverTime(response));
        endTurn(answer);
        Duration wait = repeatable ? retries.afterAnswer(answer, attempts) : null;
        pause = wait;
        accepted = wait == null ? answer : null;
        return wait == null;
    }

    boolean hasAccepted() {
        return accepted != null;
    }

    private void endTurn(@Nullable Answer answer) {
        Pace.Turn current = turn;
        if (current != null) {
            current.end(answer);
        }
    }

    private <R> Outcome<R> outcome(R response, Answer answer) {
        return new Outcome<>(
                response,
                Optional.ofNullable(answer.errorCode()),
                Optional.ofNullable(answer.retryAfter()),
                attempts,
                Optional.ofNullable(key));
    }
}
