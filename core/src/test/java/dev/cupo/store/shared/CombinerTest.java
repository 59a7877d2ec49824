package dev.cupo.store.shared;

import static dev.cupo.testing.Policies.limit;
import static dev.cupo.testing.Threads.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Limiter;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CombinerTest extends RemoteFixture {
    private final Queue<Decision> decisions = new ConcurrentLinkedQueue<>();

    /** Holds one call in flight until all the other threads wait behind it. */
    private void crowd(Limiter limiter, int size) {
        remote.gate = new CompletableFuture<>();
        List<Thread> threads = Stream.generate(() -> new Thread(() -> decisions.add(limiter.acquire(ANA))))
                .limit(size)
                .toList();
        threads.forEach(Thread::start);
        await("all wait", () -> threads.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING));
        remote.gate.complete(null);
        await("all are answered", () -> decisions.size() == size);
    }

    @Test
    void thoseWhoWaitGoInOneCall() {
        crowd(limiter("rate=10/minute"), 16);
        assertThat(remote.stepCalls).hasValue(2);
        assertThat(decisions)
                .filteredOn(Decision::allowed)
                .map(Decision::remaining)
                .containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L);
    }

    @Test
    void aCallHasABoundedSize() {
        crowd(limiter("rate=1000/minute"), 200);
        assertThat(remote.largestBatch).hasValue(128);
        assertThat(decisions).allMatch(Decision::allowed);
    }

    @Test
    void thoseBehindACallThatHangsWaitForNoOtherAndAreCountedOnce() {
        Cupo cupo = start(limit("a", "rate=100/minute"));
        remote.losesReply = true;
        crowd(cupo.limiter("a"), 16);
        assertThat(remote.stepCalls).hasValue(1);

        restart(cupo);
        assertThat(used(cupo.limiter("a"), ANA)).isEqualTo(16);
    }
}
