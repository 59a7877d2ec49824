package dev.cupo.admin.api;

import dev.cupo.Counter;
import dev.cupo.Listener;
import dev.cupo.Standing;
import dev.cupo.policy.Policy;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The keys that each limit has lately refused on this server, or would have. */
final class Refused implements Listener {
    private final InstantSource clock;
    private final Map<String, Ranking> enforced = new ConcurrentHashMap<>();
    private final Map<String, Ranking> shadow = new ConcurrentHashMap<>();

    Refused(InstantSource clock) {
        this.clock = clock;
    }

    @Override
    public void onRefusal(Standing standing) {
        count(standing, enforced);
    }

    @Override
    public void onShadowRefusal(Standing standing) {
        count(standing, shadow);
    }

    private static void count(Standing standing, Map<String, Ranking> rankings) {
        rankings.computeIfAbsent(standing.limit().name(), limit -> new Ranking())
                .count(standing);
    }

    @Override
    public void onReload(Policy policy) {
        enforced.keySet().retainAll(policy.limits().keySet());
        shadow.keySet().retainAll(policy.limits().keySet());
    }

    /** The most refused first. */
    List<Ranking.Place> places(boolean ofEnforced) {
        return (ofEnforced ? enforced : shadow)
                .values().stream()
                        .flatMap(ranking -> ranking.places(clock.millis()).stream())
                        .sorted(Comparator.comparingLong(Ranking.Place::refusals)
                                .reversed()
                                .thenComparing(Ranking.Place::key))
                        .toList();
    }

    /** The counter of a key that is listed here, which is the only way to one that is known by its HMAC. */
    Optional<Counter> counter(String limit, String key) {
        return Stream.concat(places(true).stream(), places(false).stream())
                .filter(place -> place.limit().equals(limit) && place.key().equals(key))
                .flatMap(place -> place.counter().stream())
                .findFirst();
    }
}
