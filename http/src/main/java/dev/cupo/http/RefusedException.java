package dev.cupo.http;

import dev.cupo.Verdict;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries a refusal from {@link Admission#require} up to the filter or the JAX-RS runtime, which sends it. */
public class RefusedException extends RuntimeException {
    private final transient Reply reply;
    private final String limit;
    private final @Nullable Duration retryAfter;

    private RefusedException(String limit, @Nullable Duration retryAfter, Reply reply) {
        // Refusals come in floods, and are no fault of the program's: a stack trace would only cost.
        super("Refused by the limit " + limit, null, false, false);
        this.limit = limit;
        this.retryAfter = retryAfter;
        this.reply = reply;
    }

    RefusedException(String limit, Reply reply) {
        this(limit, null, reply);
    }

    RefusedException(Verdict verdict, Reply reply) {
        this(verdict.reported().limit().name(), verdict.retryAfter().orElse(null), reply);
    }

    /** For adapters: the same refusal, as a type that their container knows. */
    protected RefusedException(RefusedException refusal) {
        this(refusal.limit, refusal.retryAfter, refusal.reply);
    }

    /** The name of the limit that is reported. */
    public String limit() {
        return limit;
    }

    /** How long to wait before a retry, not rounded; empty if waiting will not help. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    public Reply reply() {
        return reply;
    }
}
