package dev.cupo;

import dev.cupo.testing.ModelContract;
import java.util.Map;

class MemoryModelTest extends ModelContract {
    @Override
    protected Map<String, String> storeProperties() {
        return Map.of();
    }

    @Override
    protected int policies() {
        return 500;
    }
}
