package dev.cupo.jcache;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cupo.store.StoreException;
import dev.cupo.store.spi.StoreOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The calls to a provider that one piece of work makes. They share one deadline, and can travel at the same time. */
final class Visit {
    private final Duration patience;
    private final long deadline;
    private final List<Future<?>> calls = new ArrayList<>();

    Visit(Duration patience) {
        this.patience = patience;
        this.deadline = System.nanoTime() + patience.toNanos();
    }

    /** Returns the way to wait for the call's reply. */
    <T extends @Nullable Object> Supplier<T> expect(Future<T> call) {
        calls.add(call);
        return () -> waitFor(call);
    }

    <T extends @Nullable Object> T await(Future<T> call) {
        return expect(call).get();
    }

    /** Frees the threads of the calls that are unanswered. Each may still take effect. */
    void abandon() {
        calls.forEach(call -> call.cancel(true));
    }

    /** An interrupt is kept for later: the wait is short, and a caller who gave up would report an outage. */
    private <T extends @Nullable Object> T waitFor(Future<T> call) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return call.isDone() ? call.get() : call.get(deadline - System.nanoTime(), NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (TimeoutException e) {
            throw new StoreException("The JCache provider did not answer within " + patience.toMillis() + " ms", e);
        } catch (ExecutionException e) {
            throw failure(Objects.requireNonNullElse(e.getCause(), e));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static StoreException failure(Throwable cause) {
        return cause instanceof StoreException known ? known : new StoreException(describe(cause), cause);
    }

    static String describe(Throwable cause) {
        return StoreOptions.withoutPassword(cause.toString());
    }
}
