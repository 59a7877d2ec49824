package dev.cupo.store.embedded;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cupo.Account;
import dev.cupo.AuditEntry;
import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.QuotaOverride;
import dev.cupo.Rulebook;
import dev.cupo.store.StoreException;
import dev.cupo.testing.Logs;
import dev.cupo.testing.TestClock;
import dev.cupo.testing.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DurabilityTest {
    private static final Facts ANA = Facts.of("user", "ana", "bearer", "token-of-ana");
    private static final String MONTH = limit("a", "rate=10/month");
    private static final String MINUTE = limit("a", "rate=10/minute");
    private static final QuotaOverride RAISE = new QuotaOverride("a", "user", "ana", 50, "ops", "a launch", null);

    private final TestClock clock = new TestClock();

    @TempDir
    Path temporary;

    private Path folder;

    @BeforeEach
    void nameFolder() {
        folder = temporary.resolve("store");
    }

    private Cupo.Builder builder(String policy) {
        return Cupo.builder().clock(clock).property("cupo.facts", "user").properties(policy);
    }

    private Cupo start(String policy) {
        return builder(policy).property("cupo.store.dir", folder.toString()).build();
    }

    private void spend(String policy, long units) {
        try (Cupo cupo = start(policy)) {
            cupo.limiter("a").acquire(ANA, units);
        }
    }

    private static long used(Cupo cupo, String limit) {
        return cupo.limiter(limit).peek(ANA).standings().get(0).used();
    }

    private long usedAfterRestart(String policy) {
        try (Cupo cupo = start(policy)) {
            return used(cupo, "a");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rate=10/month",
                "rate=10/61m",
                "rate=10/day window=anchored",
                "rate=10/day window=smooth",
                "rate=1/hour window=smooth burst=10",
                "capacity=10"
            })
    void whatLastsSurvivesEachRestart(String attributes) {
        String policy = limit("a", attributes.split(" ", -1));
        spend(policy, 3);
        spend(policy, 4);
        assertThat(usedAfterRestart(policy)).isEqualTo(7);
        try (Cupo cupo = start(policy)) {
            cupo.limiter("a").reset(ANA);
        }
        assertThat(usedAfterRestart(policy)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rate=2/second", "concurrent=2"})
    void aLongBanOnAShortLimitSurvivesUntilItIsLifted(String kind) {
        String policy = limit("a", kind, "ban=2h");
        try (Cupo cupo = start(policy)) {
            cupo.limiter("a").acquire(ANA, 2);
            cupo.limiter("a").acquire(ANA);
        }
        clock.advance(Duration.ofMinutes(90));
        try (Cupo cupo = start(policy)) {
            assertThat(cupo.limiter("a").peek(ANA).allowed()).isFalse();
            cupo.limiter("a").pardon(ANA);
        }
        try (Cupo cupo = start(policy)) {
            assertThat(cupo.limiter("a").acquire(ANA, 2).allowed()).isTrue();
        }
    }

    @Test
    void shortLimitsWriteNoFileUntilAnOverrideIsSet() {
        String policy = limit("a", "rate=2000/hour", "ban=1h") + limit("b", "concurrent=5");
        try (Cupo cupo = start(policy)) {
            for (int i = 0; i < 2100; i++) {
                cupo.limiter("a").acquire(ANA);
                clock.advance(Duration.ofMillis(7));
            }
            assertThat(cupo.limiter("b").acquire(ANA).allowed()).isTrue();
        }
        assertThat(folder).doesNotExist();
        try (Cupo cupo = start(policy)) {
            cupo.setOverride(RAISE);
        }
        try (Cupo cupo = start(policy)) {
            assertThat(cupo.overrides()).containsExactly(RAISE);
        }
    }

    @Test
    void whatClientsSentIsNotInTheFolder() throws IOException {
        String policy = limit("a", "rate=10/month", "key=bearer");
        spend(policy, 3);
        assertThat(Folders.content(folder).values()).noneMatch(text -> text.contains("token-of-ana"));
        assertThat(usedAfterRestart(policy)).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanRead(boolean madeBeforehand) throws IOException {
        if (madeBeforehand) {
            Files.createDirectory(folder);
        }
        spend(MONTH, 1);
        spend(MONTH, 1);
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                        .as("%s", path)
                        .endsWith("------");
            }
        }
    }

    private void assertFailsAndKeepsAll(String policy, String reason) throws IOException {
        Map<Path, String> before = Folders.content(folder);
        assertThatExceptionOfType(StoreException.class)
                .isThrownBy(() -> start(policy))
                .withMessageContaining(folder.toString())
                .withMessageContaining(reason);
        assertThat(Folders.content(folder)).isEqualTo(before);
    }

    @Test
    void aFolderThatIsHeldFailsTheStart() throws IOException {
        try (Cupo holder = start(MONTH)) {
            assertFailsAndKeepsAll(MONTH, "another application in this process holds it");
            holder.limiter("a").acquire(ANA);
        }
        assertThat(usedAfterRestart(MONTH)).isEqualTo(1);
    }

    @Test
    void aFileInTheFoldersPlaceFailsTheStart() throws IOException {
        Files.writeString(folder, "mine");
        assertFailsAndKeepsAll(MONTH, "cannot be opened");
        assertFailsAndKeepsAll(limit("a", "rate=1/second", "ban=1d"), "cannot be opened");
    }

    @Test
    void anotherFormatFailsTheStart() throws IOException {
        spend(MONTH, 1);
        Files.writeString(folder.resolve("format"), "Cupo store, format 2\n");
        assertFailsAndKeepsAll(MINUTE, "format 1");
    }

    @Test
    void aDamagedIndexFailsTheStartUntilItIsRestored() throws IOException {
        spend(MONTH, 1);
        spend(MONTH, 1);
        Path run = Folders.files(folder, ".run").get(0);
        byte[] bytes = Files.readAllBytes(run);
        bytes[bytes.length - 12] ^= 1;
        Files.write(run, bytes);
        assertFailsAndKeepsAll(MONTH, run + " is damaged");
        bytes[bytes.length - 12] ^= 1;
        Files.write(run, bytes);
        assertThat(usedAfterRestart(MONTH)).isEqualTo(2);
    }

    @Test
    void aLedgerThatCannotBeReadFollowsOnFailure() throws IOException {
        String policy = limit("a", "capacity=10");
        spend(policy, 1);
        usedAfterRestart(policy);
        try (Cupo cupo = start(policy)) {
            Files.write(Folders.files(folder, ".run").get(0), new byte[4096]);
            assertThat(cupo.limiter("a").acquire(ANA).standings())
                    .singleElement()
                    .matches(a -> a.unchecked() && !a.passed());
            assertThat(cupo.failingStores()).containsExactly("memory");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4096})
    void aDamagedCounterThatIsLocalStartsAfreshAndIsStillLimited(int bytesLeft) throws IOException {
        spend(MONTH, 4);
        usedAfterRestart(MONTH);
        try (Cupo cupo = start(MONTH)) {
            Files.write(Folders.files(folder, ".run").get(0), new byte[bytesLeft]);
            assertThat(cupo.limiter("a").acquire(ANA, 10).allowed()).isTrue();
            assertThat(cupo.limiter("a").acquire(ANA).allowed()).isFalse();
        }
    }

    @Test
    void anInterruptedThreadClosesNoFile() {
        spend(MONTH, 2);
        usedAfterRestart(MONTH);
        try (Cupo cupo = start(MONTH)) {
            Thread.currentThread().interrupt();
            cupo.limiter("a").acquire(ANA);
            cupo.setOverride(RAISE);
            assertThat(Thread.interrupted()).isTrue();
            cupo.limiter("a").acquire(ANA);
            assertThat(cupo.failingStores()).isEmpty();
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).isTrue();
        try (Cupo cupo = start(MONTH)) {
            assertThat(cupo.limiter("a").peek(ANA).remaining()).isEqualTo(46);
        }
    }

    @Test
    void expiredCountersLeaveTheFolderWithoutTraffic() {
        try (Cupo cupo = start(MONTH)) {
            IntStream.range(0, 1000).forEach(i -> cupo.limiter("a").acquire(Facts.of("user", "u" + i)));
        }
        usedAfterRestart(MONTH);
        Path run = Folders.files(folder, ".run").get(0);
        clock.advance(Duration.ofDays(31));
        try (Cupo cupo = start(MONTH)) {
            Threads.await("their run is gone", () -> Files.notExists(run));
            assertThat(cupo.failingStores()).isEmpty();
        }
        assertThat(Folders.bytes(folder)).isLessThan(5000);
    }

    @Test
    void evictionsAreInTheStatistics() {
        try (Cupo cupo = builder(MINUTE).property("cupo.store.max-keys", "10").build()) {
            Limiter limiter = cupo.limiter("a");
            for (int i = 0; i < 25; i++) {
                limiter.acquire(Facts.of("user", "u" + i));
            }
            assertThat(cupo.statistics("a").evicted()).isEqualTo(15);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aCounterThatIsInMemoryCostsItsCallerNoReadOrWrite() throws IOException {
        try (Cupo cupo = start(limit("a", "rate=1000000/month"))) {
            Limiter limiter = cupo.limiter("a");
            limiter.acquire(ANA);
            long before = readsAndWritesOfThisThread();
            for (int i = 0; i < 100_000; i++) {
                limiter.acquire(ANA);
            }
            // Asking takes a few reads, and so does a class that is loaded late.
            assertThat(readsAndWritesOfThisThread() - before).isLessThan(20);
        }
    }

    private static long readsAndWritesOfThisThread() throws IOException {
        return Files.readAllLines(Path.of("/proc/thread-self/io")).stream()
                .filter(line -> line.startsWith("sysc"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    @Test
    void aReloadFreesTheLimitsThatItDrops() {
        try (Cupo cupo = builder(limit("a", "rate=1/minute")).build();
                Cupo without = builder(limit("b", "rate=1/minute")).build()) {
            Rulebook earlier = cupo.engine().rulebook();
            BooleanSupplier admitted = () -> {
                Account account = earlier.openAccount();
                account.add("a", ANA, Account.OWN_COST);
                return account.decide().isEmpty();
            };
            assertThat(List.of(admitted.getAsBoolean(), admitted.getAsBoolean()))
                    .containsExactly(true, false);
            cupo.engine().reload(without.engine().policy());
            Threads.await("the spent counter is gone", admitted);
        }
    }

    @Test
    void theLogSaysWhereUsageIsKeptOrThatItIsNot() {
        assertThat(logged(() -> start(MONTH).close()))
                .singleElement()
                .asString()
                .contains(folder.toString());
        assertThat(logged(() -> builder(MONTH).build().close()))
                .singleElement()
                .asString()
                .contains("[a]", "cupo.store.dir");
        assertThat(logged(() -> builder(MINUTE).build().close())).isEmpty();
        assertThat(logged(() -> builder(MONTH)
                        .property("cupo.store.dir", "none")
                        .build()
                        .close()))
                .isEmpty();
    }

    private static List<String> logged(Runnable action) {
        try (Logs logs = new Logs()) {
            action.run();
            return logs.lines();
        }
    }

    /** The sample has a run and a journal, each kind of ledger, and the overrides record. It must never be remade. */
    @Test
    void theSampleOfFormatOneOpens() throws IOException {
        String policy = limit("a", "rate=10/month")
                + limit("log", "rate=10/day", "key=bearer")
                + limit("bucket", "rate=10/day", "window=smooth")
                + limit("held", "capacity=10")
                + limit("ban", "rate=1/second", "ban=1d");
        Folders.copy(Path.of("src/test/resources/formats/store-1"), folder);
        clock.advance(Duration.ofMinutes(1));
        try (Cupo cupo = start(policy)) {
            assertThat(Stream.of("a", "log", "bucket", "held").map(limit -> used(cupo, limit)))
                    .containsExactly(3L, 5L, 3L, 2L);
            assertThat(cupo.limiter("ban").peek(ANA).retryAfter())
                    .contains(Duration.ofDays(1).minusMinutes(1));
            assertThat(cupo.overrides()).containsExactly(RAISE);
            assertThat(cupo.auditTrail()).extracting(AuditEntry::why).containsExactly("a launch");
        }
    }
}
