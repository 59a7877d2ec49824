package dev.cupo.store.shared;

import dev.cupo.testing.ModelContract;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;

class LayeredModelTest extends ModelContract {
    @AutoClose
    private final FakeRemote remote = new FakeRemote();

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", remote.location);
    }

    @Override
    protected boolean isShared() {
        return true;
    }
}
