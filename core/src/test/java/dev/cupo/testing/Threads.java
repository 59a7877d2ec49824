package dev.cupo.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Races and waits, for the tests that need real threads. */
public final class Threads {
    /** Makes threads that never run, for an engine that is to do no background work. */
    public static final ThreadFactory IDLE = chore -> new Thread() {
        @Override
        public synchronized void start() {}
    };

    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private Threads() {}

    /** Has threads that start together each repeat a call, given the thread's number. Counts the true answers. */
    public static long race(int threads, int callsEach, IntPredicate call) {
        CyclicBarrier start = new CyclicBarrier(threads);
        List<Callable<Long>> racers = IntStream.range(0, threads)
                .<Callable<Long>>mapToObj(thread -> () -> {
                    start.await();
                    return IntStream.range(0, callsEach)
                            .filter(turn -> call.test(thread))
                            .count();
                })
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            long total = 0;
            for (Future<Long> result : pool.invokeAll(racers)) {
                total += result.get();
            }
            return total;
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError("A racing thread failed", e);
        } finally {
            pool.shutdownNow();
        }
    }

    public static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as("waiting until " + what).isPositive();
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }
}
