package dev.cupo.metrics;

import dev.cupo.Cupo;
import dev.cupo.Statistics;
import dev.cupo.store.StoreStatistics;
import java.util.function.Supplier;

/**
 * Shows an engine's counts to a monitoring system, which reads them when it likes: requests do nothing for it. Each
 * method returns what withdraws its part again. The suppliers stay strongly reachable until then.
 */
public interface Exporter {

    Runnable limit(String name, Supplier<Statistics> statistics);

    /** A remote store, named by its location less any password. */
    Runnable store(String name, Supplier<StoreStatistics> statistics);

    /** Exports each limit and store of the engine, through all reloads, until it is closed. */
    default void follow(Cupo cupo) {
        new Exports(cupo, this).start();
    }
}
