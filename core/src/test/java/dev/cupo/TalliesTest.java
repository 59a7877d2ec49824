package dev.cupo;

import static dev.cupo.testing.Policies.limit;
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

    @Test
    void aLimitHasTheCountsOfEveryLimiterThatNamesIt() {
        try (Cupo cupo = Cupo.builder()
                .properties("cupo.facts = user\n" + limit("a", "rate=20/hour") + limit("b", "rate=100/hour"))
                .build()) {
            for (int call = 0; call < 10; call++) {
                cupo.limiter("a", "b").acquire(Facts.of("user", "ana"));
                cupo.limiter("a").acquire(Facts.of("user", "ana"));
            }
            cupo.limiter("b", "a").acquire(Facts.of("ip", "198.51.100.7"));

            assertThat(cupo.statistics("a")).isEqualTo(new Statistics(21, 0, 0, 0, 2, 1, 0));
            assertThat(cupo.statistics("b")).isEqualTo(new Statistics(11, 0, 0, 0, 0, 1, 0));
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
