package dev.cupo.admin.api;

import dev.cupo.Counter;
import dev.cupo.Cupo;
import dev.cupo.Listener;
import dev.cupo.Standing;
import dev.cupo.limit.Limit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The keys that each limit has lately refused on this server, or would have. */
final class Refused implements Listener {
    private final Cupo cupo;
    private final Map<String, Ranking> enforced = new ConcurrentHashMap<>();
    private final Map<String, Ranking> shadow = new ConcurrentHashMap<>();

    Refused(Cupo cupo) {
        this.cupo = cupo;
    }

    @Override
    public void onRefusal(Standing standing) {
        count(standing, enforced);
    }

    @Override
    public void onShadowRefusal(Standing standing) {
        count(standing, shadow);
    }

    @SuppressWarnings("ReferenceEquality") // An equal limit of a replaced policy is not in force.
    private void count(Standing standing, Map<String, Ranking> rankings) {
        Limit limit = standing.limit();
        rankings.computeIfAbsent(limit.name(), absent -> new Ranking())
                .count(standing, cupo.limits().get(limit.name()) == limit);
    }

    @Override
    public void onReload(Map<String, Limit> limits) {
        for (Map<String, Ranking> rankings : List.of(enforced, shadow)) {
            rankings.keySet().retainAll(limits.keySet());
            rankings.values().forEach(Ranking::forgetCounters);
        }
    }

    /** The most refused first. */
    List<Ranking.Place> places(boolean ofEnforced) {
        return (ofEnforced ? enforced : shadow)
                .values().stream()
                        .flatMap(ranking -> ranking.places(cupo.clock().millis()).stream())
                        .sorted(Comparator.comparingLong(Ranking.Place::refusals)
                                .reversed()
                                .thenComparing(Ranking.Place::key))
                        .toList();
    }

    /** The counter of a key that the policy in force has refused: the only way to one that is known by its HMAC. */
    Optional<Counter> counter(String limit, String key) {
        return Stream.of(enforced, shadow)
                .flatMap(rankings -> Stream.ofNullable(rankings.get(limit)))
                .flatMap(ranking -> ranking.counter(key).stream())
                .findFirst();
    }
}
