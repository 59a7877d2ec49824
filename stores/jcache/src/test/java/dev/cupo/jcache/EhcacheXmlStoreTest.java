package dev.cupo.jcache;

import dev.cupo.testing.SharedStoreContract;
import java.util.Map;

class EhcacheXmlStoreTest extends SharedStoreContract {
    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", "jcache", "cupo.store.uri", "classpath:off-heap-ehcache.xml");
    }

    @Override
    protected boolean decidesInOneStep() {
        return false;
    }
}
