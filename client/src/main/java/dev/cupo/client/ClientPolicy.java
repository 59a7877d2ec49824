package dev.cupo.client;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When to send a request and when to send it again, for {@link CupoHttpClient} and {@link CupoJaxRsClient}.
 *
 * <p>A policy remembers what servers have said of their quotas, so build one and share it. It is thread-safe.
 */
public final class ClientPolicy {
    private final Retries retries;
    private final @Nullable Pacer pacer;
    private final boolean idempotencyKeys;
    private final Timekeeper time;

    private ClientPolicy(Builder builder) {
        this.time = new Timekeeper(builder.clock, builder.sleeper);
        this.retries = new Retries(builder.maxAttempts, builder.firstBackoff, builder.maxWait);
        this.pacer = builder.pacing
                ? new Pacer(builder.credentialHeaders, builder.maxWait, builder.assumedWindow, time)
                : null;
        this.idempotencyKeys = builder.idempotencyKeys;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    Call newCall() {
        return new Call(retries, pacer, idempotencyKeys, time);
    }

    /** The settings of a {@link ClientPolicy}. */
    public static final class Builder {
        private static final Duration LONGEST = Duration.ofDays(366);

        private int maxAttempts = 5;
        private Duration maxWait = Duration.ofMinutes(2);
        private Duration firstBackoff = Duration.ofSeconds(1);
        private boolean idempotencyKeys = true;
        private boolean pacing = true;
        private Duration assumedWindow = Duration.ofMinutes(1);
        private List<String> credentialHeaders = List.of("Authorization", "X-Api-Key", "Api-Key");
        private @Nullable InstantSource clock;
        private Sleeper sleeper =
                duration -> Thread.sleep(duration.plusNanos(999_999).toMillis());

        private Builder() {}

        /** How many times a request may be sent, the first included. Default: 5. */
        public Builder maxAttempts(int attempts) {
            if (attempts < 1) {
                throw new IllegalArgumentException("maxAttempts must be at least 1, not " + attempts);
            }
            this.maxAttempts = attempts;
            return this;
        }

        /** The longest single wait. A response whose {@code Retry-After} is longer is final. Default: 2 minutes. */
        public Builder maxWait(Duration wait) {
            this.maxWait = checked("maxWait", wait);
            return this;
        }

        /** The most that the first back-off lasts; it doubles with each attempt. Default: 1 second. */
        public Builder firstBackoff(Duration backoff) {
            this.firstBackoff = checked("firstBackoff", backoff);
            return this;
        }

        /**
         * Whether a write with no {@code Idempotency-Key} is given one. Turn it off for a server that ignores the
         * header: a write with no key is never repeated. Default: true.
         */
        public Builder idempotencyKeys(boolean generate) {
            this.idempotencyKeys = generate;
            return this;
        }

        /** Whether a request waits while the server's headers say that it would be refused. Default: true. */
        public Builder pacing(boolean pacing) {
            this.pacing = pacing;
            return this;
        }

        /** How long a spent quota takes to return, if the server sends Remaining without Reset. Default: 1 minute. */
        public Builder assumedWindow(Duration window) {
            this.assumedWindow = checked("assumedWindow", window);
            return this;
        }

        /**
         * The request headers that tell one caller's quota from another's. With none, all requests to an origin are
         * paced together. Default: {@code Authorization}, {@code X-Api-Key} and {@code Api-Key}.
         */
        public Builder credentialHeaders(String... names) {
            this.credentialHeaders = List.of(names);
            return this;
        }

        /**
         * A clock that is known to agree with the server's, as in a test. By default it is the system's, and the
         * moments that a response names are measured from its {@code Date}, so that the two clocks may differ.
         */
        public Builder clock(InstantSource clock) {
            this.clock = clock;
            return this;
        }

        /** What to do in place of {@link Thread#sleep(long)}. */
        public Builder sleeper(Sleeper sleeper) {
            this.sleeper = sleeper;
            return this;
        }

        public ClientPolicy build() {
            return new ClientPolicy(this);
        }

        private static Duration checked(String setting, Duration duration) {
            if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
                throw new IllegalArgumentException(setting + " must be from zero to 366 days, not " + duration);
            }
            return duration;
        }
    }
}
