package dev.cupo.store.shared;

import dev.cupo.testing.StoreContract;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;

class LayeredStoreTest extends StoreContract {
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
