package dev.cupo.store.embedded;

import static java.time.temporal.ChronoUnit.MONTHS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.store.StoreException;
import dev.cupo.store.embedded.Item.Name;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedLedgerTest {
    @TempDir
    Path path;

    /** Leaves one byte of ana's ledger, and the whole of ben's. */
    private void damage(Kind kind) throws IOException {
        String meter;
        try (Rig rig = new Rig(path, null)) {
            Terms limit = rig.limit("a", kind, MONTHS, 5);
            rig.step(limit.withCost(3), "ben");
            meter = limit.meter().id();
        }
        try (Folder folder = new Folder(path);
                Archive ledgers = new Archive(folder, "ledgers", 20_000)) {
            ledgers.put(new Item(Name.of(meter + " ana"), Long.MAX_VALUE, new byte[] {1}));
            ledgers.flush();
        }
    }

    @Test
    void aLocalLimitCountsItsCallerFromZeroAndTellsOfItOnce() throws IOException {
        damage(Kind.FIXED);
        try (Rig rig = new Rig(path, null)) {
            Terms limit = rig.limit("a", Kind.FIXED, MONTHS, 5);
            assertThat(rig.step(limit, "ana").remaining()).isEqualTo(4);
            assertThat(rig.used(limit, "ben")).isEqualTo(3);
            for (int second = 0; second < 4; second++) {
                rig.store.sweep();
            }
            assertThat(rig.reports).hasSize(2).endsWith("recovered");
            assertThat(rig.reports.get(0)).contains(path.toString()).endsWith("it ends too soon");
        }
        try (Rig rig = new Rig(path, null)) {
            assertThat(rig.used(rig.limit("a", Kind.FIXED, MONTHS, 5), "ana")).isOne();
        }
    }

    @Test
    void oneThatRefusesDoesSoUntilAReset() throws IOException {
        damage(Kind.CAPACITY);
        try (Rig rig = new Rig(path, null)) {
            Entry refused = rig.step(rig.limit("a", Kind.CAPACITY, MONTHS, 5), "ana");
            assertThat(refused.refuses() && refused.terms().unchecked()).isTrue();
            assertThat(refused.waitMillis()).isEqualTo(1000);
            assertThatExceptionOfType(StoreException.class).isThrownBy(() -> rig.amend(Amendment.RELEASE, refused));
            rig.amend(Amendment.RESET, refused);
        }
        try (Rig rig = new Rig(path, null)) {
            assertThat(rig.step(rig.limit("a", Kind.CAPACITY, MONTHS, 5), "ana").remaining())
                    .isEqualTo(4);
        }
    }
}
