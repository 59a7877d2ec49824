package dev.cupo.benchmarks;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One short JMH run of one benchmark method, in a JVM of its own. */
record Trial(Class<?> benchmark, int threads, Duration time, Map<String, String> parameters) {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** Touched in advance, or first-touch page faults would be charged to whoever allocates. */
    static final List<String> HEAP = List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");

    static Trial of(Class<?> benchmark) {
        return new Trial(benchmark, 1, Duration.ofMillis(600), Map.of());
    }

    Trial onThreads(int count) {
        return new Trial(benchmark, count, time, parameters);
    }

    /** How long it measures. It first warms up for three times as long. */
    Trial lasting(Duration measured) {
        return new Trial(benchmark, threads, measured, parameters);
    }

    Trial with(String parameter, Object value) {
        Map<String, String> more = new HashMap<>(parameters);
        more.put(parameter, value.toString());
        return new Trial(benchmark, threads, time, more);
    }

    /** Nanoseconds for each operation, all threads together. */
    Table.Measurement nanos(String method) {
        return () -> 1e9 / run(options(method)).getPrimaryResult().getScore();
    }

    /** Bytes allocated for each operation. */
    Table.Measurement garbage(String method) {
        return () -> Objects.requireNonNull(run(options(method).addProfiler(GCProfiler.class))
                        .getSecondaryResults()
                        .get("gc.alloc.rate.norm"))
                .getScore();
    }

    private ChainedOptionsBuilder options(String method) {
        TimeValue iteration = TimeValue.milliseconds(time.toMillis());
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(benchmark.getName() + "." + method) + "$")
                .mode(Mode.Throughput)
                .timeUnit(TimeUnit.SECONDS)
                .forks(1)
                .jvmArgs(HEAP.toArray(String[]::new))
                .threads(threads)
                .warmupIterations(3)
                .warmupTime(iteration)
                .measurementIterations(1)
                .measurementTime(iteration)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        parameters.forEach(options::param);
        return options;
    }

    private static RunResult run(ChainedOptionsBuilder options) throws RunnerException {
        return new Runner(options.build()).runSingle();
    }
}
