package dev.cupo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

class TalliesTest {
    private static final int THREADS = 600;
    private static final int CALLS = 200;

    @Test
    void countsExactlyWithMoreThreadsThanSeatsAndAfterTheyHaveEnded() throws InterruptedException {
        try (Cupo cupo = Cupo.builder()
                .properties("cupo.limit.a.rate = 1000/hour\ncupo.limit.b.rate = 1000000/hour")
                .build()) {
            Limiter limiter = cupo.limiter("a", "b");

            callAtOnce(limiter);
            callAtOnce(limiter);

            assertThat(cupo.statistics("a"))
                    .isEqualTo(new Statistics(1000, 2 * THREADS * CALLS - 1000, 0, 0, 100, 0, 0));
            assertThat(cupo.statistics("b")).isEqualTo(new Statistics(1000, 0, 0, 0, 0, 0, 0));
        }
    }

    private static void callAtOnce(Limiter limiter) throws InterruptedException {
        Phaser together = new Phaser(THREADS);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            threads.add(new Thread(() -> {
                together.arriveAndAwaitAdvance();
                for (int call = 0; call < CALLS; call++) {
                    limiter.acquire(Facts.of("ip", "198.51.100.7"));
                }
                together.arriveAndAwaitAdvance();
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
