package dev.cupo.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.limit.PolicyException;
import dev.cupo.testing.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileWatchTest {
    @AutoClose
    private final Logs logs = new Logs();

    private final AtomicInteger reloads = new AtomicInteger();
    private boolean broken;
    private Path file;
    private FileWatch watch;

    @BeforeEach
    void watch(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("policy"), "first");
        watch = new FileWatch(file, UTF_8.encode("first"), () -> {
            if (broken) {
                throw new PolicyException(List.of("It is broken."));
            }
            reloads.incrementAndGet();
        });
    }

    private void look(int times) {
        for (int i = 0; i < times; i++) {
            watch.run();
        }
    }

    @Test
    void reloadsOnceWhenTheContentHasSettled() throws IOException {
        look(3);
        Files.writeString(file, "sec");
        look(1);
        Files.writeString(file, "second");
        look(1);
        assertThat(reloads).hasValue(0);
        look(3);
        assertThat(reloads).hasValue(1);
    }

    @Test
    void logsABrokenFileOnceAndTakesItsRepair() throws IOException {
        broken = true;
        Files.writeString(file, "second");
        look(5);
        assertThat(logs.lines()).singleElement().asString().contains("SEVERE", "is ignored", "It is broken.");
        broken = false;
        Files.writeString(file, "third");
        look(2);
        assertThat(reloads).hasValue(1);
    }

    @Test
    void aFileThatVanishesLiftsNoLimit() throws IOException {
        Files.delete(file);
        look(5);
        assertThat(reloads).hasValue(0);
        assertThat(logs.lines()).singleElement().asString().contains("missing");
    }
}
