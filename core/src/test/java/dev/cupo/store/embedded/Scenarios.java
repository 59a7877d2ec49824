package dev.cupo.store.embedded;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Listener;
import dev.cupo.QuotaOverride;
import dev.cupo.testing.TestClock;
import dev.cupo.testing.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a {@link Child} does, on default settings. A failed assertion ends it with a status other than 0. */
public final class Scenarios {
    static final Facts ANA = user("ana");
    static final int FLOOD = 10_000_000;
    static final String POLICY = limit("minute", "rate=5/minute")
            + limit("month", "rate=1000000000/month")
            + limit("slot", "concurrent=1", "lease=24h");

    private static final TestClock CLOCK = new TestClock();

    private Scenarios() {}

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[1]);
        switch (arguments[0]) {
            case "count" -> countUntilKilled(folder);
            case "open" -> start(folder, POLICY).close();
            case "flood" -> flood(folder);
            case "flood-memory" -> floodMemory();
            case "heavy" -> heavyKeys(folder);
            case "full" -> fullDisk(folder);
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    static Cupo start(Path folder, String policy) {
        return Cupo.builder()
                .clock(CLOCK)
                .property("cupo.facts", "user")
                .property("cupo.store.dir", folder.toString())
                .properties(policy)
                .build();
    }

    static Facts user(String name) {
        return Facts.of("user", name);
    }

    static long used(Limiter limiter, Facts facts) {
        return limiter.peek(facts).standings().get(0).used();
    }

    /** Says the time and Ana's usage as it goes, among enough other keys that runs are written too. */
    private static void countUntilKilled(Path folder) {
        Cupo cupo = start(folder, POLICY);
        Limiter month = cupo.limiter("month");
        cupo.setOverride(new QuotaOverride("month", "user", "ben", 7, "ops", "a test", null));
        cupo.limiter("slot").acquire(ANA);
        for (int round = 0; round < 1_000_000; round++) {
            for (int i = 0; i < 500; i++) {
                month.acquire(ANA);
                month.acquire(user(round + "-" + i));
            }
            System.out.println("used " + System.currentTimeMillis() + " " + used(month, ANA));
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    private static void flood(Path folder) {
        try (Cupo cupo = start(folder, POLICY)) {
            Limiter both = cupo.limiter("minute", "month");
            both.acquire(ANA, 5);
            for (int i = 0; i < FLOOD; i++) {
                if (!both.acquire(user("k" + i)).allowed()) {
                    throw new AssertionError("Key " + i + " was refused");
                }
            }
            assertThat(both.acquire(ANA).refusedBy()).contains("minute");
            assertThat(used(cupo.limiter("month"), ANA)).isEqualTo(5);
            assertThat(both.acquire(user("new")).remaining()).isEqualTo(4);
            assertThat(cupo.statistics("minute").evicted()).isGreaterThan(FLOOD * 9L / 10);
            assertThat(cupo.statistics("month").evicted()).isZero();
            assertThat(cupo.statistics("month").unchecked()).isZero();
        }
    }

    private static void floodMemory() {
        try (Cupo cupo = start(Path.of("none"), POLICY)) {
            Limiter month = cupo.limiter("month");
            Limiter both = cupo.limiter("minute", "month");
            both.acquire(ANA, 5);
            month.acquire(ANA, month.peek(ANA).remaining());
            assertThat(IntStream.range(0, FLOOD / 3)
                            .allMatch(i -> both.acquire(user("k" + i)).allowed()))
                    .isTrue();
            for (String limit : List.of("minute", "month")) {
                assertThat(cupo.limiter(limit).acquire(ANA).refusedBy()).contains(limit);
                assertThat(cupo.statistics(limit).evicted()).isGreaterThan(FLOOD / 4);
            }
            assertThat(both.acquire(user("new")).remaining()).isEqualTo(4);
        }
    }

    /** Each of the two floods would take more than the heap. */
    private static void heavyKeys(Path folder) {
        int limits = 200;
        String policy = IntStream.range(0, limits)
                .mapToObj(i -> limit("l" + i, "rate=2000/hour"))
                .collect(Collectors.joining());
        try (Cupo cupo = start(folder, policy)) {
            Limiter first = cupo.limiter("l0");
            first.acquire(ANA, 2000);
            String longest = "€".repeat(120);
            for (int limit = 0; limit < limits; limit++) {
                Limiter limiter = cupo.limiter("l" + limit);
                for (int i = 0; i < 4000; i++) {
                    limiter.acquire(user(longest + i));
                }
            }
            List<Facts> callers =
                    IntStream.range(0, 35_000).mapToObj(i -> user("u" + i)).toList();
            for (int round = 0; round < 260; round++) {
                callers.forEach(first::acquire);
                CLOCK.advance(Duration.ofMillis(1));
            }
            assertThat(first.acquire(ANA).allowed()).isFalse();
            assertThat(first.acquire(user("new")).remaining()).isEqualTo(1999);
        }
    }

    private static void fullDisk(Path folder) throws IOException, InterruptedException {
        List<String> events = new CopyOnWriteArrayList<>();
        Cupo cupo = start(folder, POLICY);
        cupo.addListener(new Listener() {
            @Override
            public void onStoreFailure(String store, Exception cause) {
                events.add(cause.getMessage());
            }

            @Override
            public void onStoreRecovery(String store) {
                events.add("recovered");
            }
        });
        Limiter month = cupo.limiter("month");
        limitFileSize("1000");
        month.acquire(ANA, 3);
        IntStream.range(0, 100).forEach(i -> month.acquire(user("k" + i)));
        Threads.await("the failure is reported", () -> !events.isEmpty());
        cupo.setOverride(new QuotaOverride("month", "user", "ben", 7, "ops", "x".repeat(1000), null));

        // More than the heap could hold, so the last of them go unchecked.
        IntStream.range(100, 400_000).forEach(i -> month.acquire(user("k" + i)));
        assertThat(cupo.statistics("month").unchecked()).isPositive();
        month.acquire(ANA, 4);
        assertThat(used(month, ANA)).isEqualTo(7);
        assertThat(events).singleElement().asString().contains(folder.toString(), "cannot be written");

        limitFileSize("unlimited");
        Threads.await("the recovery is reported", () -> events.size() > 1);
        assertThat(events).hasSize(2).endsWith("recovered");
        System.out.println("counted " + (400_000 - cupo.statistics("month").unchecked()));
        cupo.close();
    }

    /** Writes past the limit fail in the kernel, partly done, as they do on a full disk; and this needs no root. */
    private static void limitFileSize(String bytes) throws IOException, InterruptedException {
        String pid = Long.toString(ProcessHandle.current().pid());
        Process prlimit = new ProcessBuilder("prlimit", "--pid", pid, "--fsize=" + bytes + ":").start();
        assertThat(prlimit.waitFor()).isZero();
    }
}
