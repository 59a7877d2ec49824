package dev.cupo;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cupo.limit.PolicyException;
import dev.cupo.policy.Policy;
import dev.cupo.testing.Logs;
import dev.cupo.testing.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReloadTest extends Engines {
    @AutoClose
    private final Logs logs = new Logs();

    private Policy policy(String text) {
        return start(text).engine().policy();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rate=20/minute", "rate=10/60s", "rate=10/minute mode=shadow", "rate=10/minute ban=1h"})
    void keepsUsage(String attributes) {
        Cupo cupo = start(limit("a", "rate=10/minute"));
        cupo.limiter("a").acquire(ANA, 8);
        cupo.engine().reload(policy(limit("a", attributes.split(" ", -1)) + limit("_added", "rate=1/minute")));
        assertThat(used(cupo, "a", ANA)).isEqualTo(8);
        assertThat(cupo.statistics("a").allowed()).isEqualTo(1);
        assertThat(logs.lines()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rate=10/hour window=fixed",
                "rate=10/minute",
                "concurrent=10",
                "rate=10/minute window=fixed zone=Asia/Tokyo",
                "rate=10/minute window=fixed key=company"
            })
    void startsAfreshInAnotherShapeAndSaysSo(String attributes) {
        Facts facts = Facts.of("user", "same", "company", "same");
        Cupo cupo = start(limit("a", "rate=10/minute", "window=fixed"));
        cupo.limiter("a").acquire(facts, 8);
        cupo.engine().reload(policy(limit("a", attributes.split(" ", -1))));
        assertThat(used(cupo, "a", facts)).isZero();
        assertThat(logs.lines()).singleElement().asString().contains("The limit a", "afresh");
    }

    @Test
    void keepsOverridesAndOpenSlots() {
        Cupo cupo = start(limit("a", "concurrent=1"));
        Limiter limiter = cupo.limiter("a");
        cupo.setOverride(new QuotaOverride("a", "user", "ana", 5, "eva", "a launch", null));
        Decision open = limiter.acquire(ANA);
        cupo.engine().reload(policy(limit("a", "concurrent=2")));
        assertThat(limiter.peek(ANA).remaining()).isEqualTo(4);
        open.close();
        assertThat(limiter.peek(ANA).remaining()).isEqualTo(5);
    }

    @Test
    void refusesToDropALimitInUseOrChangeTheStore() {
        Cupo cupo = start(limit("a", "rate=10/minute"));
        Limiter limiter = cupo.limiter("a");
        assertThatExceptionOfType(PolicyException.class)
                .isThrownBy(() -> cupo.engine().reload(policy("cupo.secret = other")))
                .withMessageContainingAll("only with a restart", "uses the limit a");
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(9);
    }

    @Test
    void followsAFileThatIsSwappedThroughALinkAndIgnoresABrokenOne(@TempDir Path folder) throws IOException {
        Path first = Files.writeString(folder.resolve("first"), limit("a", "rate=10/minute"));
        Path second = Files.writeString(folder.resolve("second"), limit("a", "rate=20/minute"));
        Path link = Files.createSymbolicLink(folder.resolve("cupo.properties"), first);
        Limiter limiter = start("cupo.config = " + link.toUri()).limiter("a");
        limiter.acquire(ANA, 8);

        Files.move(Files.createSymbolicLink(folder.resolve("next"), second), link, StandardCopyOption.ATOMIC_MOVE);
        Threads.await("the new quota applies", () -> limiter.peek(ANA).remaining() == 12);

        Files.writeString(second, limit("a", "rate=lots"));
        Threads.await(
                "the fault is logged",
                () -> logs.lines().stream().anyMatch(line -> line.contains("cupo.limit.a.rate = lots")));
        assertThat(limiter.peek(ANA).remaining()).isEqualTo(12);
    }
}
