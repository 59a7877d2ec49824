package dev.cupo.suite.bodies.app;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Counts how often a handler has run for each idempotency key, and holds one up until a test lets it go. */
final class Runs {

    private static final Map<String, Integer> COUNTS = new ConcurrentHashMap<>();
    private static final Map<String, CompletableFuture<Void>> GATES = new ConcurrentHashMap<>();

    private Runs() {}

    static int next(String key) {
        return COUNTS.merge(String.valueOf(key), 1, Integer::sum);
    }

    static int count(String key) {
        return COUNTS.getOrDefault(key, 0);
    }

    static void awaitRelease(String key) {
        gate(key).orTimeout(10, TimeUnit.SECONDS).join();
    }

    static void release(String key) {
        gate(key).complete(null);
    }

    private static CompletableFuture<Void> gate(String key) {
        return GATES.computeIfAbsent(key, absent -> new CompletableFuture<>());
    }
}
