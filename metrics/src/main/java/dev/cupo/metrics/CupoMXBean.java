package dev.cupo.metrics;

import java.util.Set;

/** One application's engine: {@code dev.cupo:type=Cupo,application=…}. */
public interface CupoMXBean {

    /** The stores that do not answer at present; {@code memory} if the embedded one cannot use its disk. */
    Set<String> getFailingStores();

    int getFailingStoreCount();
}
