package dev.cupo.redis;

import dev.cupo.testing.ModelContract;
import java.util.Map;
import org.junit.jupiter.api.Nested;

class ModelTest {
    abstract static class OnASharedStore extends ModelContract {
        @Override
        protected boolean isShared() {
            return true;
        }
    }

    @Nested
    class OnRedis extends OnASharedStore {
        @Override
        protected Map<String, String> storeProperties() {
            return TestClockProvider.properties(Shared.redis().url());
        }
    }

    @Nested
    class OnValkey extends OnASharedStore {
        @Override
        protected Map<String, String> storeProperties() {
            return TestClockProvider.properties(Shared.valkey().url());
        }
    }

    @Nested
    class ThroughSentinel extends OnASharedStore {
        @Override
        protected Map<String, String> storeProperties() {
            return TestClockProvider.properties(Shared.sentinel().sentinelUrl());
        }
    }

    @Nested
    class OnACluster extends OnASharedStore {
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
