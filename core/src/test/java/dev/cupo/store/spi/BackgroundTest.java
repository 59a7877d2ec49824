package dev.cupo.store.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.testing.Logs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class BackgroundTest {

    @Test
    void aChoreThatFailsRunsAgainOnADaemonThatTheCloseWaitsFor() throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        Background background = new Background(work -> {
            threads.add(new Thread(work));
            return threads.get(0);
        });
        CountDownLatch runs = new CountDownLatch(2);
        try (Logs logs = new Logs();
                background) {
            background.every(Duration.ZERO, "save", () -> {
                runs.countDown();
                if (runs.getCount() == 1) {
                    throw new IllegalStateException();
                }
            });
            runs.await();
            assertThat(background.isClosed()).isFalse();
            assertThat(logs.lines()).containsExactly("SEVERE The background task save failed, and will run again");
        }
        assertThat(background.isClosed()).isTrue();
        assertThat(threads)
                .singleElement()
                .returns("cupo-save", Thread::getName)
                .returns(true, Thread::isDaemon)
                .returns(false, Thread::isAlive);
    }
}
