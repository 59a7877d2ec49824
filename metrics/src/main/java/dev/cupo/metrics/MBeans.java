package dev.cupo.metrics;

import dev.cupo.Cupo;
import dev.cupo.Statistics;
import dev.cupo.store.StoreStatistics;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The attributes of each kind of MBean. */
final class MBeans {
    private static final double NANOS_PER_MILLI = 1e6;

    private MBeans() {}

    record Engine(Cupo cupo) implements CupoMXBean {
        @Override
        public Set<String> getFailingStores() {
            return new TreeSet<>(cupo.failingStores());
        }

        @Override
        public int getFailingStoreCount() {
            return cupo.failingStores().size();
        }
    }

    record Limit(Supplier<Statistics> statistics) implements LimitMXBean {
        @Override
        public long getAllowed() {
            return statistics.get().allowed();
        }

        @Override
        public long getRefused() {
            return statistics.get().refused();
        }

        @Override
        public long getShadowRefused() {
            return statistics.get().shadowRefused();
        }

        @Override
        public long getUnchecked() {
            return statistics.get().unchecked();
        }

        @Override
        public long getNearLimit() {
            return statistics.get().nearLimit();
        }

        @Override
        public long getAddressFallbacks() {
            return statistics.get().byAddress();
        }

        @Override
        public long getEvictions() {
            return statistics.get().evicted();
        }
    }

    record Store(Supplier<StoreStatistics> statistics) implements StoreMXBean {
        @Override
        public long getCalls() {
            return statistics.get().calls();
        }

        @Override
        public long getFailures() {
            return statistics.get().failures();
        }

        @Override
        public long getOutages() {
            return statistics.get().outages();
        }

        @Override
        public double getTotalTimeMillis() {
            return statistics.get().totalTime().toNanos() / NANOS_PER_MILLI;
        }

        @Override
        public double getLongestTimeMillis() {
            return statistics.get().longestTime().toNanos() / NANOS_PER_MILLI;
        }
    }
}
