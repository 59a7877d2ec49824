package dev.cupo.benchmarks;

import dev.cupo.Facts;
import dev.cupo.Limiter;
import io.github.bucket4j.ConsumptionProbe;
import java.io.IOException;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Refusing a key that has nothing left, with the time to wait. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class SpentKey {
    private static final int KEYS = 1000;

    @Param("true")
    public boolean expiring;

    private Buckets buckets;
    private Engine engine;
    private Limiter limiter;

    @Setup
    public void start() throws IOException {
        buckets = new Buckets(expiring, 1, Duration.ofHours(1));
        engine = new Engine("cupo.limit.api.key = key\ncupo.limit.api.rate = 1/hour");
        limiter = engine.limiter();
        for (int number = 0; number < KEYS; number++) {
            String key = Callers.caller(number).key();
            Engine.check(limiter.acquire(Facts.of("key", key)).allowed()
                    && buckets.take(key).isConsumed());
        }
    }

    @TearDown
    public void stop() throws IOException {
        engine.close();
    }

    @Benchmark
    public long cupo(Callers callers) {
        return limiter.acquire(Facts.of("key", callers.next().key()))
                .retryAfter()
                .orElseThrow()
                .toSeconds();
    }

    @Benchmark
    public long bucket4j(Callers callers) {
        ConsumptionProbe probe = buckets.take(callers.next().key());
        Engine.check(!probe.isConsumed());
        return probe.getNanosToWaitForRefill();
    }
}
