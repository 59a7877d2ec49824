package dev.cupo.testing;

import dev.cupo.testing.ModelLedger.Taking;
import dev.cupo.testing.ModelLimit.Claim;
import dev.cupo.testing.ModelLimit.Count;
import dev.cupo.testing.ModelLimit.Shape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What the manual says becomes of one request. A limit in shadow has no part in anything that a client is told. */
final class ModelRequest {
    private static final Comparator<ModelLimit> REPORTING = Comparator.<ModelLimit>comparingInt(limit -> limit.order)
            .thenComparingLong(limit -> limit.period)
            .thenComparing(limit -> limit.name);

    private final List<Claim> claims = new ArrayList<>();
    private final List<Claim> lacking = new ArrayList<>();
    private final Map<Claim, List<Taking>> taken = new HashMap<>();

    /** Judges more limits, and changes nothing. */
    void judge(List<Claim> stage, long now) {
        claims.addAll(stage);
        stage.stream().filter(claim -> !claim.fitsAt(now)).forEach(lacking::add);
    }

    void decide(List<Claim> stage, long now) {
        judge(stage, now);
        for (Claim claim : stage) {
            boolean fits = !lacking.contains(claim);
            Count count = claim.limit().count;
            if (!fits) {
                claim.ban(now);
            }
            if (count == Count.ATTEMPTS || (allowed() && fits && count != Count.SUCCESS_AFTER)) {
                take(claim, now);
            }
        }
        if (!allowed()) {
            giveBack(limit -> limit.count != Count.ATTEMPTS && limit.shape != Shape.CONCURRENT, now);
        }
    }

    void take(Claim claim, long now) {
        if (!claim.limit().usedFrom) {
            taken.put(claim, claim.take(now));
        }
    }

    void giveBack(Predicate<ModelLimit> which, long now) {
        taken.forEach((claim, takings) -> {
            if (which.test(claim.limit())) {
                takings.forEach(taking -> taking.giveBack(now));
            }
        });
    }

    void settle(boolean success, long now) {
        giveBack(limit -> limit.shape == Shape.CONCURRENT || (limit.dependsOnStatus() && !success), now);
        for (Claim claim : claims) {
            if (success && allowed() && claim.limit().count == Count.SUCCESS_AFTER && !lacking.contains(claim)) {
                take(claim, now);
            }
        }
    }

    boolean allowed() {
        return reported().isEmpty();
    }

    List<String> withoutRoom() {
        return lacking.stream().map(claim -> claim.limit().name).toList();
    }

    Optional<ModelLimit> reported() {
        return lacking.stream().map(Claim::limit).filter(limit -> !limit.shadow).min(REPORTING);
    }

    private List<Claim> enforced() {
        return claims.stream().filter(claim -> !claim.limit().shadow).toList();
    }

    long remaining(long now) {
        return enforced().stream().mapToLong(claim -> claim.roomAt(now)).min().orElse(Long.MAX_VALUE);
    }

    Optional<Duration> retryAfter(long now) {
        Shape reported = reported().map(limit -> limit.shape).orElse(null);
        if (reported == null
                || reported == Shape.CAPACITY
                || enforced().stream().anyMatch(Claim::neverFits)) {
            return Optional.empty();
        }
        long wait = reported == Shape.CONCURRENT ? ModelLimit.LEASE : 0;
        for (Claim claim : enforced()) {
            wait = claim.limit().isRate() ? Math.max(wait, claim.waitFrom(now)) : wait;
        }
        return Optional.of(Duration.ofMillis(wait));
    }
}
