package dev.cupo.redis;

import dev.cupo.testing.SharedStoreContract;
import java.util.Map;
import org.junit.jupiter.api.Nested;

class ContractTest {
    @Nested
    class OnRedis extends SharedStoreContract {
        @Override
        protected Map<String, String> storeProperties() {
            return TestClockProvider.properties(Shared.redis().url());
        }
    }

    @Nested
    class OnValkey extends SharedStoreContract {
        @Override
        protected Map<String, String> storeProperties() {
            return TestClockProvider.properties(Shared.valkey().url());
        }
    }

    @Nested
    class ThroughSentinel extends SharedStoreContract {
        @Override
        protected Map<String, String> storeProperties() {
            return TestClockProvider.properties(Shared.sentinel().sentinelUrl());
        }
    }

    @Nested
    class OnACluster extends SharedStoreContract {
        @Override
        protected Map<String, String> storeProperties() {
            return TestClockProvider.properties(Shared.cluster().url());
        }

        @Override
        protected boolean decidesInOneStep() {
            return false;
        }
    }
}
