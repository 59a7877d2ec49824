package dev.cupo.benchmarks;

import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.catalina.util.TimeBucketCounter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One keyed limit, admitted, with what is left and when it resets. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class OneLimit {
    private static final String RATE = "cupo.limit.api.key = key\ncupo.limit.api.rate = AMPLE/minute\n";

    @Param("sliding")
    public String feature;

    @Param("true")
    public boolean expiring;

    private final Map<String, RateLimiter> limiters = new ConcurrentHashMap<>();
    private final Map<String, AtomicLong> counters = new ConcurrentHashMap<>();
    private final ScheduledExecutorService maintenance = Executors.newSingleThreadScheduledExecutor();
    private final TimeBucketCounter tomcat = new TimeBucketCounter(60, maintenance);
    private Buckets buckets;
    private Engine engine;
    private Limiter limiter;

    @Setup
    public void start() throws IOException {
        buckets = new Buckets(expiring, Engine.AMPLE, Duration.ofMinutes(1));
        engine = new Engine(policy());
        limiter = engine.limiter();
    }

    private String policy() {
        return switch (feature) {
            case "sliding" -> RATE;
            case "per second" -> RATE.replace("minute", "second");
            case "monthly" -> RATE.replace("minute", "month");
            case "fixed", "anchored", "smooth" -> RATE + "cupo.limit.api.window = " + feature;
            case "no metrics" -> RATE + "cupo.metrics = false";
            case "shadow" -> RATE + "cupo.limit.api.mode = shadow";
            case "slots" -> "cupo.limit.api.key = key\ncupo.limit.api.concurrent = 5";
            case "floors" ->
                RATE.replace("= key", "= company") + "cupo.limit.api.floor = 10\ncupo.limit.api.floor-key = key";
            case "tiers" ->
                RATE + "cupo.limit.api.quota.tier.pro = AMPLE\n"
                        + IntStream.range(0, 100)
                                .mapToObj(n -> "cupo.limit.api.quota.company.company-" + n + " = AMPLE\n")
                                .collect(Collectors.joining());
            default -> throw new IllegalArgumentException(feature);
        };
    }

    @TearDown
    public void stop() throws IOException {
        engine.close();
        maintenance.shutdownNow();
    }

    @Benchmark
    public long cupo(Callers callers) {
        return Engine.admitted(limiter.acquire(Facts.of("key", callers.next().key())));
    }

    /** With the facts that tiers and floors need, and the close that slots need. */
    @Benchmark
    public long cupoInFull(Callers callers) {
        Callers.Caller caller = callers.next();
        try (Decision decision =
                limiter.acquire(Facts.of("key", caller.key(), "company", caller.company(), "tier", "pro"))) {
            return Engine.admitted(decision);
        }
    }

    @Benchmark
    public long bucket4j(Callers callers) {
        return Buckets.admitted(buckets.take(callers.next().key()));
    }

    @Benchmark
    public long cupoNewKey(Callers callers) {
        return Engine.admitted(limiter.acquire(Facts.of("key", callers.stranger())));
    }

    @Benchmark
    public long bucket4jNewKey(Callers callers) {
        return Buckets.admitted(buckets.take(callers.stranger()));
    }

    @Benchmark
    public long resilience4j(Callers callers) {
        String key = callers.next().key();
        RateLimiter found = limiters.get(key);
        RateLimiter keyed = found != null ? found : limiters.computeIfAbsent(key, OneLimit::rateLimiter);
        Engine.check(keyed.acquirePermission());
        return keyed.getMetrics().getAvailablePermissions();
    }

    private static RateLimiter rateLimiter(String key) {
        return RateLimiter.of(
                key,
                RateLimiterConfig.custom()
                        .limitForPeriod((int) Engine.AMPLE)
                        .limitRefreshPeriod(Duration.ofMinutes(1))
                        .timeoutDuration(Duration.ZERO)
                        .build());
    }

    @Benchmark
    public long tomcat(Callers callers) {
        return Engine.AMPLE - tomcat.increment(callers.next().key());
    }

    /** The least that any limiter does: read the clock, find the key, and change one number atomically. */
    @Benchmark
    public long floor(Callers callers) {
        String key = callers.next().key();
        AtomicLong found = counters.get(key);
        AtomicLong counter = found != null ? found : counters.computeIfAbsent(key, absent -> new AtomicLong());
        return System.currentTimeMillis() + counter.incrementAndGet();
    }
}
