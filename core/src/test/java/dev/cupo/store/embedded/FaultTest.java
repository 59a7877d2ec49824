package dev.cupo.store.embedded;

import static dev.cupo.store.embedded.Scenarios.ANA;
import static dev.cupo.store.embedded.Scenarios.POLICY;
import static dev.cupo.store.embedded.Scenarios.start;
import static dev.cupo.store.embedded.Scenarios.used;
import static dev.cupo.store.embedded.Scenarios.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cupo.Cupo;
import dev.cupo.Limiter;
import dev.cupo.store.StoreException;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Faults that need a process of their own. */
class FaultTest {
    @TempDir
    Path folder;

    @Test
    void aKillLosesAtMostTheLastSecond() throws Exception {
        NavigableMap<Long, Long> usageByTime = new TreeMap<>();
        try (Child child = new Child("count", folder)) {
            do {
                String[] report = child.await("used ").split(" ", -1);
                usageByTime.put(Long.parseLong(report[0]), Long.parseLong(report[1]));
            } while (usageByTime.lastKey() - usageByTime.firstKey() < 2000);
            assertThatExceptionOfType(StoreException.class)
                    .isThrownBy(() -> start(folder, POLICY))
                    .withMessageContaining(folder + " cannot be opened: another process holds it");
        }
        try (Cupo cupo = start(folder, POLICY)) {
            long aSecondBefore =
                    usageByTime.floorEntry(usageByTime.lastKey() - 1000).getValue();
            assertThat(used(cupo.limiter("month"), ANA)).isGreaterThanOrEqualTo(aSecondBefore);
            assertThat(used(cupo.limiter("slot"), ANA))
                    .as("the slot that it died with")
                    .isZero();
            assertThat(cupo.overrides()).hasSize(1);
        }
    }

    @Test
    void aFailedSecondStartInOneProcessLeavesTheFolderHeld() throws Exception {
        try (Cupo holder = start(folder, POLICY)) {
            assertThatExceptionOfType(StoreException.class).isThrownBy(() -> start(folder, POLICY));
            try (Child child = new Child("open", folder)) {
                assertThat(child.await("Exception in thread")).contains("another process holds it");
            }
        }
    }

    @Test
    void tenMillionNewKeysFitInASmallHeap() throws Exception {
        try (Child child = new Child("flood", folder)) {
            child.awaitSuccess();
        }
        try (Cupo cupo = start(folder, POLICY)) {
            Limiter month = cupo.limiter("month");
            assertThat(used(month, ANA)).isEqualTo(5);
            for (int i = Scenarios.FLOOD - 1; i >= 0; i -= 997) {
                assertThat(used(month, user("k" + i))).isEqualTo(1);
            }
        }
    }

    @Test
    void soDoMillionsWithNoFolder() throws Exception {
        try (Child child = new Child("flood-memory", folder)) {
            child.awaitSuccess();
        }
    }

    @Test
    void soDoManyLimitsLongKeysAndLongLogs() throws Exception {
        try (Child child = new Child("heavy", folder)) {
            child.awaitSuccess();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsReportedOnceAndLosesNoCount() throws Exception {
        long counted;
        try (Child child = new Child("full", folder, 64)) {
            counted = Long.parseLong(child.await("counted "));
            child.awaitSuccess();
        }
        try (Cupo cupo = start(folder, POLICY)) {
            AtomicLong units = new AtomicLong();
            cupo.scan("month", key -> units.addAndGet(key.used()));
            assertThat(units).hasValue(counted + 7);
            assertThat(cupo.overrides()).hasSize(1);
        }
    }
}
