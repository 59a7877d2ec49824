package dev.cupo.redis;

import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.testing.Threads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Threads that keep calling while a test changes the servers under them. */
final class Load implements AutoCloseable {
    private final AtomicLong admitted = new AtomicLong();
    private final AtomicLong checked = new AtomicLong();
    private final CompletableFuture<Void> done;
    private volatile boolean stopped;

    Load(Limiter limiter, Facts facts) {
        done = CompletableFuture.runAsync(
                () -> Threads.race(4, 1, thread -> call(limiter, facts)), work -> new Thread(work).start());
    }

    private boolean call(Limiter limiter, Facts facts) {
        while (!stopped) {
            Decision decision = limiter.acquire(facts);
            admitted.addAndGet(decision.allowed() ? 1 : 0);
            checked.addAndGet(LiveFixture.isChecked(decision) ? 1 : 0);
            LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
        }
        return true;
    }

    /** Waits until Redis has decided a hundred more calls. */
    void awaitProgress() {
        long target = checked.get() + 100;
        Threads.await("Redis decides", () -> checked.get() >= target);
    }

    long admitted() {
        return admitted.get();
    }

    @Override
    public void close() {
        stopped = true;
        done.join();
    }
}
