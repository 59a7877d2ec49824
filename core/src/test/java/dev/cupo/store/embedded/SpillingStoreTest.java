package dev.cupo.store.embedded;

import dev.cupo.testing.StoreContract;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;

/** The contract, with no more keys in memory than its tests of short limits need. */
class SpillingStoreTest extends StoreContract {
    @TempDir
    static Path folders;

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of(
                "cupo.store.dir", folders.resolve(UUID.randomUUID().toString()).toString(), "cupo.store.max-keys", "4");
    }
}
