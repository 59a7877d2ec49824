package dev.cupo.store.embedded;

import dev.cupo.testing.StoreContract;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;

/** The contract, with a folder. */
class DiskStoreTest extends StoreContract {
    @TempDir
    static Path folders;

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of(
                "cupo.store.dir", folders.resolve(UUID.randomUUID().toString()).toString());
    }
}
