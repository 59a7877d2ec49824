package dev.cupo.jcache;

import dev.cupo.testing.SharedStoreContract;
import java.util.Map;

class HazelcastStoreTest extends SharedStoreContract {
    @Override
    protected Map<String, String> storeProperties() {
        return Cluster.nextMember();
    }

    @Override
    protected boolean decidesInOneStep() {
        return false;
    }
}
