package dev.cupo.jcache;

import dev.cupo.testing.StoreContract;
import java.util.Map;

class HazelcastStoreTest extends StoreContract {
    @Override
    protected Map<String, String> storeProperties() {
        return Cluster.nextMember();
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
