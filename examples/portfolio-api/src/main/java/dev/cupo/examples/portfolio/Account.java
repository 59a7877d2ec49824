package dev.cupo.examples.portfolio;

import org.jspecify.annotations.Nullable;

/**
 * A customer's subscription.
 *
 * @param plan null once it has lapsed
 * @param grandfathered a tier kept from an older contract
 */
public record Account(@Nullable Tier plan, @Nullable Tier grandfathered) {
    /** From the lowest to the highest. */
    public enum Tier {
        FREE,
        STARTER,
        PRO
    }

    Tier tier() {
        if (plan == null) {
            return Tier.FREE;
        }
        return grandfathered != null && grandfathered.compareTo(plan) > 0 ? grandfathered : plan;
    }
}
