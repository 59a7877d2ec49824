package dev.cupo.jcache;

import dev.cupo.ledger.Meter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The limits that had a ban when they were first seen, and so are kept out of Ehcache. No reload changes that: a limit
 * keeps its usage, and a floor that it gains must be in the same place.
 */
final class BanningLimits {
    private final Map<String, Boolean> byName = new ConcurrentHashMap<>();

    boolean include(Meter meter) {
        String limit = meter.id().substring(0, meter.id().lastIndexOf('.'));
        return byName.computeIfAbsent(limit, unseen -> meter.bans());
    }
}
