package dev.cupo.metrics;

/** One limit's {@link dev.cupo.Statistics}: {@code dev.cupo:type=Limit,application=…,name=…}. */
public interface LimitMXBean {
    long getAllowed();

    long getRefused();

    long getShadowRefused();

    long getUnchecked();

    long getNearLimit();

    long getAddressFallbacks();

    long getEvictions();
}
