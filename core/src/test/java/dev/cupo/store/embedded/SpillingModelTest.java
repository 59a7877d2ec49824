package dev.cupo.store.embedded;

import dev.cupo.testing.ModelContract;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;

/** The model, with limits that all last and one key in memory, so that nearly every step reads a ledger back. */
class SpillingModelTest extends ModelContract {
    @TempDir
    static Path folders;

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of(
                "cupo.store.dir", folders.resolve(UUID.randomUUID().toString()).toString(), "cupo.store.max-keys", "1");
    }

    @Override
    protected int timeScale() {
        return 96;
    }

    @Override
    protected int policies() {
        return 100;
    }
}
