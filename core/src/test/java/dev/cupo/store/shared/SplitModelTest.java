package dev.cupo.store.shared;

import dev.cupo.testing.ModelContract;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;

/** The model on a store that takes a step of its own for each ledger. */
class SplitModelTest extends ModelContract {
    @AutoClose
    private final FakeRemote remote = new FakeRemote();

    @Override
    protected Map<String, String> storeProperties() {
        remote.splitsByLedger = true;
        return Map.of("cupo.store", remote.location);
    }

    @Override
    protected int policies() {
        return 150;
    }
}
