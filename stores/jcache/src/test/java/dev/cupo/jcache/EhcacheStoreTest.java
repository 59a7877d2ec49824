package dev.cupo.jcache;

import dev.cupo.testing.SharedStoreContract;
import java.util.Map;

class EhcacheStoreTest extends SharedStoreContract {
    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", "jcache");
    }

    @Override
    protected boolean decidesInOneStep() {
        return false;
    }
}
