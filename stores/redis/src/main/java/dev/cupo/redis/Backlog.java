package dev.cupo.redis;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The calls that wait for a {@link Line}. They are due once they are as many as those in flight: a lone call goes at
 * once, and under load Redis has its next batch before it has finished one, and batches stay large.
 */
final class Backlog {
    /** Bounds how long one script keeps Redis from its other clients. */
    private static final int MOST_CALLS = 128;

    private final Lock lock = new ReentrantLock();
    private final Condition due = lock.newCondition();
    private final Queue<Call> waiting = new ArrayDeque<>();
    private volatile int inFlight;

    /** When calls last left or landed. */
    private volatile long since = System.nanoTime();

    void add(Call call) {
        lock.lock();
        try {
            waiting.add(call);
            if (waiting.size() == enough()) {
                due.signal();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Waits until calls are due. They are in flight until they have {@link #landed}. */
    List<Call> take() throws InterruptedException {
        lock.lock();
        try {
            while (waiting.size() < enough()) {
                due.await();
            }
            List<Call> calls = remove(MOST_CALLS);
            changeInFlight(calls.size());
            return calls;
        } finally {
            lock.unlock();
        }
    }

    void landed(List<Call> calls) {
        lock.lock();
        try {
            changeInFlight(-calls.size());
        } finally {
            lock.unlock();
        }
    }

    /** Removes the calls that have not been taken. */
    List<Call> clear() {
        lock.lock();
        try {
            return remove(Integer.MAX_VALUE);
        } finally {
            lock.unlock();
        }
    }

    boolean hasBeenStillFor(Duration time) {
        return System.nanoTime() - since > time.toNanos();
    }

    boolean hasHungFor(Duration time) {
        return inFlight > 0 && hasBeenStillFor(time);
    }

    private int enough() {
        return Math.max(1, inFlight);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
    private void changeInFlight(int change) {
        since = System.nanoTime();
        inFlight += change;
        if (waiting.size() >= enough()) {
            due.signal();
        }
    }

    private List<Call> remove(int most) {
        List<Call> calls = new ArrayList<>();
        while (calls.size() < most && !waiting.isEmpty()) {
            calls.add(waiting.remove());
        }
        return calls;
    }
}
