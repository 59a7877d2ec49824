package dev.cupo.micrometer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cupo.Statistics;
import dev.cupo.metrics.Exporter;
import dev.cupo.store.StoreStatistics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** The meters of each limit and store. */
record Meters(MeterRegistry registry, Tags common) implements Exporter {

    @Override
    public Runnable limit(String name, Supplier<Statistics> source) {
        Tags tags = common.and("limit", name);
        return removal(
                decisions("allowed", tags, source, Statistics::allowed),
                decisions("refused", tags, source, Statistics::refused),
                decisions("shadow-refused", tags, source, Statistics::shadowRefused),
                decisions("unchecked", tags, source, Statistics::unchecked),
                counter(
                        "cupo.near.limit",
                        "Allowed requests that left under a tenth of the quota",
                        tags,
                        source,
                        Statistics::nearLimit),
                counter(
                        "cupo.address.fallbacks",
                        "Requests that lacked the key, and were counted by address",
                        tags,
                        source,
                        Statistics::byAddress),
                counter(
                        "cupo.evictions",
                        "Counters that were forgotten early, for want of memory",
                        tags,
                        source,
                        Statistics::evicted));
    }

    @Override
    public Runnable store(String name, Supplier<StoreStatistics> source) {
        Tags tags = common.and("store", name);
        return removal(
                FunctionTimer.builder(
                                "cupo.store.calls",
                                source,
                                store -> store.get().calls(),
                                store -> (double) store.get().totalTime().toNanos(),
                                NANOSECONDS)
                        .description("Round trips to the store")
                        .tags(tags)
                        .register(registry),
                TimeGauge.builder("cupo.store.longest.call", source, NANOSECONDS, store ->
                                (double) store.get().longestTime().toNanos())
                        .description("The slowest round trip since the start")
                        .tags(tags)
                        .register(registry),
                counter("cupo.store.failures", "Round trips that failed", tags, source, StoreStatistics::failures),
                counter(
                        "cupo.store.outages",
                        "Times that the store stopped answering",
                        tags,
                        source,
                        StoreStatistics::outages));
    }

    private Meter decisions(
            String outcome, Tags tags, Supplier<Statistics> source, ToDoubleFunction<Statistics> count) {
        return counter("cupo.decisions", "Requests that a limit judged", tags.and("outcome", outcome), source, count);
    }

    private <T> Meter counter(
            String name, String description, Tags tags, Supplier<T> source, ToDoubleFunction<T> count) {
        return FunctionCounter.builder(name, source, each -> count.applyAsDouble(each.get()))
                .description(description)
                .tags(tags)
                .register(registry);
    }

    private Runnable removal(Meter... meters) {
        return () -> List.of(meters).forEach(registry::remove);
    }
}
