package dev.cupo.admin.publish;

import dev.cupo.errors.Refusal;
import dev.cupo.policy.Limit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One limit as the public may see it.
 *
 * @param quota for callers whom {@code quotas} does not name; null if the limit applies only to those that it names
 * @param quotas by public fact, then by its value
 */
public record Listing(
        Limit limit,
        List<String> routes,
        List<String> except,
        @Nullable Long quota,
        Map<String, Map<String, Long>> quotas,
        Refusal refusal,
        String code) {

    public String label() {
        return limit.reporting().label();
    }
}
