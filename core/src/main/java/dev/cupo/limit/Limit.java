package dev.cupo.limit;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One limit, as the policy declares it. The components are named after the properties, which the manual describes.
 *
 * @param period of a rate; for other kinds it only ranks the limit
 * @param burst the depth of a smooth bucket, or null if that is the quota
 * @param ban zero for none
 */
public record Limit(
        String name,
        Kind kind,
        Figure quota,
        Period period,
        ZoneId zone,
        @Nullable Long burst,
        Duration lease,
        @Nullable String usedFrom,
        boolean overridable,
        @Nullable Floor floor,
        Scope scope,
        Counting counting,
        Mode mode,
        Duration ban,
        OnFailure onFailure,
        String store,
        Reporting reporting) {

    /** Of several limits that refuse, the first in this order is reported. */
    public static final Comparator<Limit> REPORTING_ORDER = Comparator.<Limit>comparingLong(
                    limit -> limit.reporting.order)
            .thenComparingLong(limit -> limit.period.millis())
            .thenComparing(Limit::name);

    /** Only the name: the store can hold a password, and the quotas and conditions a caller's token. */
    @Override
    public String toString() {
        return name;
    }

    /** A number of units, and the exceptions to it: by fact, then by that fact's value. */
    public record Figure(long base, Map<String, Map<String, Long>> byFact) {}

    /** A reserve for each value of one fact, within a key. */
    public record Floor(String key, Figure units) {}

    /** Which requests the limit applies to, and whose they are. Both lists of patterns are still text. */
    public record Scope(
            List<String> paths,
            List<String> except,
            List<String> key,
            IfMissing ifMissing,
            List<Condition> when,
            List<Condition> unless) {}

    /**
     * What a request takes, and when.
     *
     * @param costFact if not null, the fact that holds the cost
     * @param statuses if not null, only responses with these count
     */
    public record Counting(
            long cost,
            @Nullable String costFact,
            boolean attempts,
            @Nullable Statuses statuses,
            boolean chargeAfter,
            boolean replaysFree) {}

    /**
     * What clients are told.
     *
     * @param retryAfter the duration that stands in for the true wait, if any
     * @param status null for the default
     * @param messages by language, and by the empty string for any
     */
    public record Reporting(
            long order,
            Advertise advertise,
            boolean sendsRetryAfter,
            @Nullable Duration retryAfter,
            @Nullable Integer status,
            @Nullable String code,
            @Nullable String type,
            String label,
            Map<String, String> messages) {}

    /** Whether a limit refuses, only records that it would have, or does nothing. */
    public enum Mode {
        ENFORCE,
        SHADOW,
        OFF
    }

    /** What becomes of a request that lacks a fact of the key. */
    public enum IfMissing {
        IP,
        SKIP,
        REJECT
    }

    /** When a limit may appear in headers. */
    public enum Advertise {
        ALWAYS,
        REFUSAL,
        NEVER
    }
}
