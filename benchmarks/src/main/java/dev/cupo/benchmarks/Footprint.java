package dev.cupo.benchmarks;

import dev.cupo.Facts;
import dev.cupo.Limiter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The heap that a key with one hold takes, its text apart. */
final class Footprint {
    private static final int KEYS = 100_000;

    private Footprint() {}

    static double cupo() throws IOException {
        try (Engine engine = new Engine("cupo.limit.api.key = key\ncupo.limit.api.rate = 100/minute")) {
            Limiter limiter = engine.limiter();
            return bytesPerKey(key -> Engine.admitted(limiter.acquire(Facts.of("key", key))));
        }
    }

    static double bucket4j(boolean expiring) {
        Buckets buckets = new Buckets(expiring, 100, Duration.ofMinutes(1));
        return bytesPerKey(key -> Buckets.admitted(buckets.take(key)));
    }

    private static double bytesPerKey(Consumer<String> take) {
        List<String> keys =
                IntStream.range(0, KEYS).mapToObj(number -> "key-" + number).toList();
        take.accept("warm-up");
        long before = liveHeap();
        keys.forEach(take);
        try {
            return (double) (liveHeap() - before) / KEYS;
        } finally {
            Reference.reachabilityFence(keys);
            Reference.reachabilityFence(take);
        }
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
