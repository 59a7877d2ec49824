package dev.cupo.jcache;

import dev.cupo.testing.ModelContract;
import java.util.Map;

class HazelcastModelTest extends ModelContract {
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

    @Override
    protected int policies() {
        return 12;
    }
}
