package dev.cupo.benchmarks;

import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Standing;
import dev.cupo.benchmarks.Callers.Caller;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.distributed.proxy.RemoteBucketBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The limits of a row of a store's table, in the terms of Cupo and of Bucket4j. */
public enum Work {
    ONE_LIMIT(rate("AMPLE/minute"), List.of(Caller::key), Engine.AMPLE, Duration.ofMinutes(1)),

    /** A token bucket, which is the only kind of limit that Bucket4j has. */
    ONE_BUCKET(
            rate("AMPLE/minute") + "cupo.limit.api.window = smooth\n",
            List.of(Caller::key),
            Engine.AMPLE,
            Duration.ofMinutes(1)),

    SIX_LIMITS(
            SixLimits.POLICY,
            List.of(Caller::key, Caller::company, Caller::portfolio),
            Engine.AMPLE,
            Duration.ofMinutes(1),
            Duration.ofDays(30)),

    /** For the first caller, whose one unit is taken in advance. */
    SPENT(rate("1/hour"), List.of(Caller::key), 1, Duration.ofHours(1));

    /** Makes one decision, and throws if it is not the one meant. */
    interface Contender {
        long decide(Caller caller);
    }

    final String policy;
    final long quota;

    /** There is a limit for each of these keys and each of these periods. */
    @SuppressWarnings("ImmutableEnumChecker")
    final List<Function<Caller, String>> keys;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<Duration> periods;

    Work(String policy, List<Function<Caller, String>> keys, long quota, Duration... periods) {
        this.policy = policy;
        this.keys = keys;
        this.quota = quota;
        this.periods = List.of(periods);
    }

    private static String rate(String rate) {
        return "cupo.limit.api.key = key\ncupo.limit.api.rate = " + rate + "\n";
    }

    Contender cupo(Engine engine) {
        Limiter limiter = engine.limiter();
        if (this == SPENT) {
            Engine.check(limiter.acquire(facts(Callers.caller(0))).allowed());
            return caller -> checked(limiter.acquire(facts(caller)))
                    .retryAfter()
                    .orElseThrow()
                    .toSeconds();
        }
        return caller -> Engine.admitted(checked(limiter.acquire(facts(caller))));
    }

    private Facts facts(Caller caller) {
        return keys.size() == 1
                ? Facts.of("key", caller.key())
                : Facts.of("key", caller.key(), "company", caller.company(), "portfolio", caller.portfolio());
    }

    /** A decision that the failure policy made would be quick, and say nothing of the store. */
    private static Decision checked(Decision decision) {
        for (Standing standing : decision.standings()) {
            Engine.check(!standing.unchecked());
        }
        return decision;
    }

    /** A bucket for each key, with a band for each period. The proxies are made once, and their keys are prefixed. */
    Contender bucket4j(RemoteBucketBuilder<String> builder, String prefix) {
        var bands = BucketConfiguration.builder();
        periods.forEach(period -> bands.addLimit(band -> band.capacity(quota).refillGreedy(quota, period)));
        BucketConfiguration configuration = bands.build();
        Map<String, Bucket> buckets = new ConcurrentHashMap<>();
        Function<String, Bucket> create = key -> builder.build(prefix + key, () -> configuration);
        Function<String, ConsumptionProbe> take =
                key -> buckets.computeIfAbsent(key, create).tryConsumeAndReturnRemaining(1);
        if (this == SPENT) {
            Engine.check(take.apply(Callers.caller(0).key()).isConsumed());
            return caller -> {
                ConsumptionProbe probe = take.apply(caller.key());
                Engine.check(!probe.isConsumed());
                return probe.getNanosToWaitForRefill();
            };
        }
        return caller -> {
            long sum = 0;
            for (Function<Caller, String> key : keys) {
                sum += Buckets.admitted(take.apply(key.apply(caller)));
            }
            return sum;
        };
    }
}
