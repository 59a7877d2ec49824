package dev.cupo.metrics;

/** One remote store's {@link dev.cupo.store.StoreStatistics}: {@code dev.cupo:type=Store,application=…,name=…}. */
public interface StoreMXBean {
    long getCalls();

    long getFailures();

    long getOutages();

    double getTotalTimeMillis();

    double getLongestTimeMillis();
}
