package dev.cupo.admin.api;

import dev.cupo.Counter;
import dev.cupo.Standing;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The most refused keys of one limit, in bounded memory. When it is full the lighter half goes, and newcomers are
 * ranked as if they had been the heaviest of those. So a flood of keys that come once cannot hide one that persists.
 */
final class Ranking {
    static final int MOST_KEYS = 256;

    /** A key that has not been refused for this long is forgotten. */
    private static final long MEMORY_MILLIS = Duration.ofHours(1).toMillis();

    /**
     * One key's place.
     *
     * @param refusals since it was last taken in, so never more than there were
     * @param quota the key's own, when it was last refused
     */
    record Place(String limit, String key, long refusals, long quota, long lastAt, long headStart) {
        private long rank() {
            return headStart + refusals;
        }
    }

    private final Map<String, Place> places = new HashMap<>();
    private final Map<String, Counter> counters = new HashMap<>();
    private long headStart;

    /** Counts a refusal. Its counter is kept only if its policy is in force. */
    void count(Standing standing, boolean inForce) {
        String key = standing.key();
        long now = standing.decidedAt();
        synchronized (this) {
            Place place = places.get(key);
            if (place == null || isStale(place, now)) {
                makeRoom(now);
                place = new Place(standing.limit().name(), key, 0, 0, now, headStart);
            }
            places.put(key, new Place(place.limit, key, place.refusals + 1, standing.quota(), now, place.headStart));
            if (inForce) {
                counters.computeIfAbsent(key, absent -> standing.counter().orElse(null));
            }
        }
    }

    synchronized Optional<Counter> counter(String key) {
        return Optional.ofNullable(counters.get(key));
    }

    /** A counter belongs to its policy: it would keep a replaced one in memory, and amend that one's ledgers. */
    synchronized void forgetCounters() {
        counters.clear();
    }

    private void makeRoom(long now) {
        if (places.size() >= MOST_KEYS) {
            List<Place> lightestFirst = places(now).stream()
                    .sorted(Comparator.comparingLong(Place::rank))
                    .toList();
            for (Place place : lightestFirst.subList(0, Math.max(0, lightestFirst.size() - MOST_KEYS / 2))) {
                places.remove(place.key);
                counters.remove(place.key);
                headStart = Math.max(headStart, place.rank());
            }
        }
    }

    synchronized List<Place> places(long now) {
        places.values().removeIf(place -> isStale(place, now));
        counters.keySet().retainAll(places.keySet());
        return List.copyOf(places.values());
    }

    private static boolean isStale(Place place, long now) {
        return now - place.lastAt > MEMORY_MILLIS;
    }
}
