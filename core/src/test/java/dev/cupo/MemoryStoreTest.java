package dev.cupo;

import dev.cupo.testing.StoreContract;
import java.util.Map;

class MemoryStoreTest extends StoreContract {
    @Override
    protected Map<String, String> storeProperties() {
        return Map.of();
    }
}
