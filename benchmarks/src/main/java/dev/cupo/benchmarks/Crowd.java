package dev.cupo.benchmarks;

import dev.cupo.benchmarks.Callers.Caller;
import dev.cupo.benchmarks.Work.Contender;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * Threads that each ask for one decision after another, for callers drawn at random. It stands in for a {@link Trial}
 * where a contender has a network client, which takes too long to warm up for each round to have a new JVM.
 */
record Crowd(int threads, List<Caller> callers) {
    private static final Duration TURN = Duration.ofSeconds(1);

    record Turn(long decisions, long nanos) {
        double nanosEach() {
            return (double) nanos / decisions;
        }
    }

    static Crowd of(int threads, int keys) {
        return new Crowd(
                threads, IntStream.range(0, keys).mapToObj(Callers::caller).toList());
    }

    void warm(Contender contender, Duration time) throws InterruptedException, ExecutionException {
        press(contender, time);
    }

    Turn measure(Contender contender) throws InterruptedException, ExecutionException {
        return press(contender, TURN);
    }

    private Turn press(Contender contender, Duration time) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        long end = start + time.toNanos();
        Callable<Long> member = () -> {
            long decisions = 0;
            for (; end - System.nanoTime() > 0; decisions++) {
                contender.decide(callers.get(ThreadLocalRandom.current().nextInt(callers.size())));
            }
            return decisions;
        };
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            long decisions = 0;
            for (Future<Long> share : pool.invokeAll(Collections.nCopies(threads, member))) {
                decisions += share.get();
            }
            return new Turn(decisions, System.nanoTime() - start);
        } finally {
            pool.shutdownNow();
        }
    }
}
