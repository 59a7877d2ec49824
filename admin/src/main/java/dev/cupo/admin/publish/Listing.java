package dev.cupo.admin.publish;

import dev.cupo.QuotaOverride;
import dev.cupo.errors.Refusal;
import dev.cupo.limit.Limit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One limit as the public may see it.
 *
 * @param quota for callers whom {@code quotas} does not name; null if the limit applies only to those that it names
 * @param quotas by public fact, then by its value
 * @param floors the same, for the reserves that differ from the base one
 */
public record Listing(
        Limit limit,
        List<String> routes,
        List<String> except,
        @Nullable Long quota,
        Map<String, Map<String, Long>> quotas,
        Map<String, Map<String, Long>> floors,
        Refusal refusal,
        String code) {

    /** False if it limits only callers who cannot be named. */
    boolean hasFigure() {
        return Stream.concat(
                        Stream.ofNullable(quota),
                        quotas.values().stream().flatMap(byValue -> byValue.values().stream()))
                .anyMatch(units -> units != QuotaOverride.UNLIMITED);
    }

    public String label() {
        return limit.reporting().label();
    }
}
