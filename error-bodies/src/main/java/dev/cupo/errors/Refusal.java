package dev.cupo.errors;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a body may say about a refused request.
 *
 * @param cause why it was refused
 * @param label the name by which clients know the limit or rule
 * @param status the HTTP status
 * @param code the policy's own code, or null for the style's
 * @param type the policy's own type, or null for the style's
 * @param quota the quota, or the maximum of a size
 * @param period the period of a rate
 * @param retry when to try again, or null if the response has no {@code Retry-After}
 * @param field the field or fact at fault
 * @param violated the labels of all the limits that refused
 * @param messages the policy's own templates, by lower-case language; the one under {@code ""} serves any language
 */
public record Refusal(
        Cause cause,
        String label,
        int status,
        @Nullable String code,
        @Nullable String type,
        @Nullable Long quota,
        @Nullable RatePeriod period,
        @Nullable Retry retry,
        @Nullable String field,
        List<String> violated,
        Map<String, String> messages) {

    public Refusal {
        violated = List.copyOf(violated);
        messages = Map.copyOf(messages);
    }

    /** Starts a refusal with the cause's own status. */
    public static Builder builder(Cause cause, String label) {
        return new Builder(cause, label);
    }

    /**
     * When to try again.
     *
     * @param seconds the value of {@code Retry-After}
     * @param at the same moment on the clock
     */
    public record Retry(long seconds, Instant at) {}

    /** Sets the components of a {@link Refusal}; all are optional. */
    public static final class Builder {
        private final Cause cause;
        private final String label;
        private int status;
        private @Nullable String code;
        private @Nullable String type;
        private @Nullable Long quota;
        private @Nullable RatePeriod period;
        private @Nullable Retry retry;
        private @Nullable String field;
        private List<String> violated;
        private Map<String, String> messages = Map.of();

        private Builder(Cause cause, String label) {
            this.cause = cause;
            this.label = label;
            this.status = cause.status();
            this.violated = cause.isSpentQuota() ? List.of(label) : List.of();
        }

        public Builder status(int status) {
            this.status = status;
            return this;
        }

        public Builder code(@Nullable String code) {
            this.code = code;
            return this;
        }

        public Builder type(@Nullable String type) {
            this.type = type;
            return this;
        }

        public Builder quota(long quota) {
            this.quota = quota;
            return this;
        }

        public Builder period(long count, ChronoUnit unit) {
            this.period = new RatePeriod(count, unit);
            return this;
        }

        public Builder retryAfter(long seconds, Instant retryAt) {
            this.retry = new Retry(seconds, retryAt);
            return this;
        }

        public Builder field(@Nullable String field) {
            this.field = field;
            return this;
        }

        public Builder violated(List<String> labels) {
            this.violated = labels;
            return this;
        }

        public Builder messages(Map<String, String> templates) {
            this.messages = templates;
            return this;
        }

        public Refusal build() {
            return new Refusal(cause, label, status, code, type, quota, period, retry, field, violated, messages);
        }
    }
}
