package dev.cupo.benchmarks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.time.Duration;
import java.util.function.Function;

/** Bucket4j's ordinary set-up for many keys: lock-free buckets in a bounded Caffeine cache. */
final class Buckets {
    private final Cache<String, Bucket> cache;
    private final Function<String, Bucket> create;

    /**
     * Each bucket has one band of this quota for each period, the longest last.
     *
     * @param expiring whether idle keys are reclaimed, as Cupo's are; without it the cache is at its fastest
     */
    Buckets(boolean expiring, long quota, Duration... periods) {
        Caffeine<Object, Object> bounded = Caffeine.newBuilder().maximumSize(1_000_000);
        cache = (expiring ? bounded.expireAfterAccess(periods[periods.length - 1]) : bounded).build();
        create = key -> {
            var builder = Bucket.builder();
            for (Duration period : periods) {
                builder.addLimit(band -> band.capacity(quota).refillGreedy(quota, period));
            }
            return builder.build();
        };
    }

    ConsumptionProbe take(String key) {
        return cache.get(key, create).tryConsumeAndReturnRemaining(1);
    }

    /** The counterpart of {@link Engine#admitted}. */
    static long admitted(ConsumptionProbe probe) {
        Engine.check(probe.isConsumed());
        return probe.getRemainingTokens() + probe.getNanosToWaitForReset();
    }
}
