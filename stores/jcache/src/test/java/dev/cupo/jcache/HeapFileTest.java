package dev.cupo.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** What an Ehcache file with no tier but the heap must keep of the default set-up. */
class HeapFileTest extends HeapStoreTest {
    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", "jcache", "cupo.store.uri", "classpath:heap-ehcache.xml");
    }

    @Test
    void aFileThatNamesOneOfCuposCachesIsTakenAsItIs() {
        EhcacheFile file = new EhcacheFile("classpath:heap-ehcache.xml");
        assertThat(file.heapBound("shop")).hasValue(100);
        assertThat(file.heapBound("declared")).isEmpty();
    }
}
