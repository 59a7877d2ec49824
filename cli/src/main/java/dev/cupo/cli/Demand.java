package dev.cupo.cli;

import java.util.HashMap;
import java.util.Map;

/**
 * The quota that each key would have needed. Past {@link #MOST_KEYS} it keeps a share of them that is chosen by hash,
 * so memory is bounded and each key that is kept has its whole history.
 */
final class Demand {
    private static final int MOST_KEYS = 100_000;

    private final Map<String, long[]> peaks = new HashMap<>();

    /** One key in 2 to the power of this is kept. */
    private int thinning;

    void record(String key, long needed) {
        if (isKept(key)) {
            long[] peak = peaks.computeIfAbsent(key, absent -> new long[1]);
            peak[0] = Math.max(peak[0], needed);
            if (peaks.size() > MOST_KEYS && thinning < Integer.SIZE) {
                thinning++;
                peaks.keySet().removeIf(kept -> !isKept(kept));
            }
        }
    }

    private boolean isKept(String key) {
        return Long.numberOfLeadingZeros(key.hashCode() * 0x9E3779B97F4A7C15L) >= thinning;
    }

    boolean isSampled() {
        return thinning > 0;
    }

    long keys() {
        return (long) peaks.size() << thinning;
    }

    /** The least quota with which so many keys in a thousand would never have been refused. */
    long quotaFor(int perThousand) {
        long[] sorted =
                peaks.values().stream().mapToLong(peak -> peak[0]).sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[(int) (((long) sorted.length * perThousand + 999) / 1000) - 1];
    }
}
