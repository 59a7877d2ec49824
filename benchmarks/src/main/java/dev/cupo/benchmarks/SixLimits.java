package dev.cupo.benchmarks;

import dev.cupo.Facts;
import dev.cupo.Limiter;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The portfolio API's decision: a minute and a month, for each of the key, the company and the portfolio. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class SixLimits {
    static final String POLICY = Stream.of("key", "company", "portfolio")
            .flatMap(fact -> Stream.of("minute", "month").map(period -> {
                String limit = "cupo.limit." + fact + "-" + period;
                return limit + ".key = " + fact + "\n" + limit + ".rate = AMPLE/" + period + "\n";
            }))
            .collect(Collectors.joining());

    @Param("true")
    public boolean expiring;

    private Buckets byKey;
    private Buckets byCompany;
    private Buckets byPortfolio;
    private Engine engine;
    private Limiter limiter;

    private Buckets twoBands() {
        return new Buckets(expiring, Engine.AMPLE, Duration.ofMinutes(1), Duration.ofDays(30));
    }

    @Setup
    public void start() throws IOException {
        byKey = twoBands();
        byCompany = twoBands();
        byPortfolio = twoBands();
        engine = new Engine(POLICY);
        limiter = engine.limiter();
    }

    @TearDown
    public void stop() throws IOException {
        engine.close();
    }

    @Benchmark
    public long cupo(Callers callers) {
        Callers.Caller caller = callers.next();
        return Engine.admitted(limiter.acquire(
                Facts.of("key", caller.key(), "company", caller.company(), "portfolio", caller.portfolio())));
    }

    @Benchmark
    public long bucket4j(Callers callers) {
        Callers.Caller caller = callers.next();
        return Buckets.admitted(byKey.take(caller.key()))
                + Buckets.admitted(byCompany.take(caller.company()))
                + Buckets.admitted(byPortfolio.take(caller.portfolio()));
    }
}
