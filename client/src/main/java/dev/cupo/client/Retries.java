package dev.cupo.client;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Whether a request that is safe to repeat is worth repeating, and after how long. Null means that it is not. */
record Retries(int maxAttempts, Duration firstBackoff, Duration maxWait) {

    @Nullable
    Duration afterAnswer(Answer answer, int attempts) {
        Duration backoff = afterFailure(attempts);
        Duration asked = answer.retryAfter();
        if (backoff == null || !isTemporary(answer)) {
            return null;
        } else if (asked == null || asked.compareTo(backoff) < 0) {
            return backoff;
        }
        return asked.compareTo(maxWait) <= 0 ? asked : null;
    }

    /** From half to all of a ceiling that doubles, so that clients which failed together do not return together. */
    @Nullable
    Duration afterFailure(int attempts) {
        if (attempts >= maxAttempts) {
            return null;
        }
        long ceiling = (long)
                Math.min(Math.scalb((double) firstBackoff.toMillis(), attempts - 1), (double) maxWait.toMillis());
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling + 1));
    }

    private static boolean isTemporary(Answer answer) {
        if (answer.replayed()) {
            return false; // The key is bound to this error: every repeat would get it.
        }
        return switch (answer.status()) {
            case 408 -> true;
            // An earlier attempt is still running. Only a repeat can learn how it ends.
            case 409 -> "idempotency_in_progress".equals(answer.errorCode());
            case 429 -> !answer.isLastingRefusal();
            default -> answer.status() >= 500;
        };
    }
}
