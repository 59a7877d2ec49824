package dev.cupo.jcache;

import java.util.Map;

/** What an Ehcache file with no tier but the heap must keep of the default set-up. */
class HeapFileTest extends HeapStoreTest {
    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", "jcache", "cupo.store.uri", "classpath:heap-ehcache.xml");
    }
}
