package dev.cupo.jcache;

import dev.cupo.testing.StoreContract;
import java.util.Map;

class EhcacheXmlStoreTest extends StoreContract {
    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", "jcache", "cupo.store.uri", "classpath:off-heap-ehcache.xml");
    }

    @Override
    protected boolean isShared() {
        return true;
    }

    @Override
    protected boolean decidesInOneStep() {
        return false;
    }
}
