package dev.cupo.store.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import dev.cupo.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedRecordsTest {
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final long LEASE = 30_000;
    private static final byte[] CLAIM = {1};
    private static final byte[] RESPONSE = new byte[2000];

    @TempDir
    Path temporary;

    @Test
    void lastingRecordsAreOnDiskWhenTheWriteReturns() throws IOException {
        Path folder = temporary.resolve("live");
        try (Rig rig = new Rig(folder, null)) {
            Records records = rig.store.records();
            long now = rig.clock.millis();
            records.replace("short", null, CLAIM, LEASE, now);
            assertThat(folder).doesNotExist();
            for (String key : new String[] {"kept", "removed", "shortened"}) {
                assertThat(records.replace(key, null, RESPONSE, DAY, now)).isTrue();
            }
            records.replace("removed", RESPONSE, null, DAY, now);
            records.replace("shortened", RESPONSE, CLAIM, LEASE, now);

            try (Rig afterCrash = new Rig(Folders.copy(folder, temporary.resolve("copy")), null)) {
                Records stored = afterCrash.store.records();
                assertThat(stored.get("kept", now)).isEqualTo(RESPONSE);
                assertThat(stored.get("kept", now + DAY)).isNull();
                assertThat(stored.get("removed", now)).isNull();
                assertThat(stored.get("shortened", now)).isNull();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whenFullNewKeysAreRefusedAndNothingIsForgotten(boolean onDisk) {
        try (Rig rig = new Rig(onDisk ? temporary : null, null)) {
            Records records = rig.store.records();
            long now = rig.clock.millis();
            records.replace("running", null, CLAIM, LEASE, now);
            assertThatExceptionOfType(StoreException.class).isThrownBy(() -> {
                for (int i = 0; i < 200; i++) {
                    records.replace("r" + i, null, RESPONSE, DAY, now);
                    rig.store.sweep();
                }
            });
            assertThatExceptionOfType(StoreException.class)
                    .isThrownBy(() -> records.replace("another", null, CLAIM, LEASE, now))
                    .withMessageContaining("no room");
            assertThat(records.get("r0", now)).isEqualTo(RESPONSE);
            assertThat(records.replace("running", CLAIM, RESPONSE, DAY, now)).isTrue();
            assertThat(records.replace("overrides", null, RESPONSE, Records.FOREVER, now))
                    .isTrue();

            rig.clock.advance(Duration.ofDays(2));
            rig.store.sweep();
            rig.store.sweep();
            long later = rig.clock.millis();
            assertThat(records.replace("another", null, CLAIM, LEASE, later)).isTrue();
            assertThat(records.get("overrides", later)).isEqualTo(RESPONSE);
            assertThat(rig.reports).hasSize(2).endsWith("recovered");
        }
    }

    @Test
    void aRecordThatIsReplacedOrRemovedGivesBackItsRoom() {
        try (Rig rig = new Rig(null, null)) {
            Records records = rig.store.records();
            long now = rig.clock.millis();
            for (int i = 0; i < 100; i++) {
                assertThat(records.replace("r", null, CLAIM, LEASE, now)
                                && records.replace("r", CLAIM, RESPONSE, DAY, now)
                                && records.replace("r", RESPONSE, null, DAY, now))
                        .isTrue();
            }
        }
    }

    @Test
    void whileTheFolderCannotBeWrittenFewRecordsWaitAndNoOverrideIsPromised() throws IOException {
        Path folder = temporary.resolve("live");
        long now = TestClock.START.toEpochMilli();
        try (Rig rig = new Rig(folder, null)) {
            Records records = rig.store.records();
            Files.writeString(folder, "in the way");
            assertThatExceptionOfType(StoreException.class)
                    .isThrownBy(() -> records.replace("overrides", null, CLAIM, Records.FOREVER, now))
                    .withMessageContaining("cannot be opened");
            assertThatExceptionOfType(StoreException.class)
                    .isThrownBy(() ->
                            IntStream.range(0, 30).forEach(i -> records.replace("r" + i, null, RESPONSE, DAY, now)))
                    .withMessageContaining("no room");
            Files.delete(folder);
        }
        try (Rig rig = new Rig(folder, null)) {
            assertThat(IntStream.range(0, 20)).allMatch(i -> rig.store.records().get("r" + i, now) != null);
        }
    }
}
