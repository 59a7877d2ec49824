package dev.cupo.store.embedded;

import dev.cupo.testing.ModelContract;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;

/** The model, with a folder: capacities and overrides go to it, and short limits do not. */
class DiskModelTest extends ModelContract {
    @TempDir
    static Path folders;

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of(
                "cupo.store.dir", folders.resolve(UUID.randomUUID().toString()).toString());
    }
}
