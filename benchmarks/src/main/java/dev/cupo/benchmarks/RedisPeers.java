package dev.cupo.benchmarks;

import dev.cupo.benchmarks.Callers.Caller;
import dev.cupo.benchmarks.Work.Contender;
import io.github.bucket4j.distributed.ExpirationAfterWriteStrategy;
import io.github.bucket4j.distributed.proxy.ProxyManager;
import io.github.bucket4j.distributed.proxy.optimization.Optimizations;
import io.github.bucket4j.redis.lettuce.Bucket4jLettuce;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.redisson.Redisson;
import org.redisson.api.RRateLimiter;
import org.redisson.api.RateType;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** Other ways to count in Redis. Each keeps its keys apart from the others'. */
final class RedisPeers implements AutoCloseable {
    private final LocalRedis redis;
    private final ProxyManager<String> buckets;
    private final RedissonClient redisson;

    RedisPeers(LocalRedis redis) {
        this.redis = redis;
        buckets = Bucket4jLettuce.casBasedBuilder(
                        redis.lettuce.connect(RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE)))
                .expirationAfterWrite(
                        ExpirationAfterWriteStrategy.basedOnTimeForRefillingBucketUpToMax(Duration.ofMinutes(1)))
                .build();
        Config config = new Config();
        config.useSingleServer().setAddress(redis.url);
        redisson = Redisson.create(config);
    }

    Contender bucket4j(Work work) {
        return work.bucket4j(buckets.builder(), "bucket4j:");
    }

    /** Its option for busy keys, which sends the waiting requests of a bucket together. */
    Contender batchingBucket4j(Work work) {
        return work.bucket4j(buckets.builder().withOptimization(Optimizations.batching()), "batching:");
    }

    /** Asks a caller's limiters all at once. It learns neither what is left nor when, which would take more calls. */
    Contender redisson(Work work, List<Caller> callers) {
        Map<String, List<RRateLimiter>> byKey = new HashMap<>();
        Map<Caller, List<RRateLimiter>> byCaller = new HashMap<>();
        for (Caller caller : callers) {
            List<RRateLimiter> limiters = new ArrayList<>();
            work.keys.forEach(
                    key -> limiters.addAll(byKey.computeIfAbsent(key.apply(caller), it -> declare(work, it))));
            byCaller.put(caller, limiters);
        }
        boolean admits = work != Work.SPENT;
        if (!admits) {
            Engine.check(byCaller.getOrDefault(callers.get(0), List.of()).get(0).tryAcquire());
        }
        return caller -> {
            List<CompletableFuture<Boolean>> answers = byCaller.getOrDefault(caller, List.of()).stream()
                    .map(limiter -> limiter.tryAcquireAsync().toCompletableFuture())
                    .toList();
            answers.forEach(answer -> Engine.check(answer.join() == admits));
            return answers.size();
        };
    }

    private List<RRateLimiter> declare(Work work, String key) {
        List<RRateLimiter> limiters = new ArrayList<>();
        for (Duration period : work.periods) {
            RRateLimiter limiter = redisson.getRateLimiter("redisson:" + key + ":" + period);
            limiter.trySetRate(RateType.OVERALL, work.quota, period);
            limiters.add(limiter);
        }
        return limiters;
    }

    /** One round trip that decides nothing, through Lettuce. */
    Contender increment() {
        return caller -> redis.commands.incr(caller.key());
    }

    @Override
    public void close() {
        redisson.shutdown();
    }
}
