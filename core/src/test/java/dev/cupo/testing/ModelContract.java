package dev.cupo.testing;

import static dev.cupo.testing.ModelLimit.pick;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Account;
import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.QuotaOverride;
import dev.cupo.Standing;
import dev.cupo.Verdict;
import dev.cupo.testing.ModelLimit.Claim;
import dev.cupo.testing.ModelLimit.Shape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Plays random traffic against random policies, on the engine and on a naive model, which must agree throughout. */
public abstract class ModelContract extends StoreFixture {
    /** How many policies are tried. Each has its number as its seed. */
    protected int policies() {
        return 40;
    }

    protected int stepsPerPolicy() {
        return 200;
    }

    /** Stretches periods, bans and pauses. It must divide 96, so that fixed windows keep to the epoch. */
    protected int timeScale() {
        return 1;
    }

    @Test
    public void agreesWithTheModel() {
        for (int seed = 0; seed < policies(); seed++) {
            Run run = new Run(seed);
            try {
                run.play();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed + ":\n" + run.policy + String.join("\n", run.story), e);
            }
            closeEngines();
        }
    }

    private final class Run {
        private final Random random;
        private final List<ModelLimit> limits;
        private final String policy;
        private final Cupo cupo;
        /** The refunds and settlements that are still to come. */
        private final List<Runnable> unfinished = new ArrayList<>();

        private final List<String> story = new ArrayList<>();

        Run(int seed) {
            // Neighbouring seeds start alike unless they are spread.
            random = new Random(seed * 0x9E3779B97F4A7C15L);
            limits = IntStream.rangeClosed(0, random.nextInt(4))
                    .mapToObj(i -> new ModelLimit("l" + i, random, timeScale()))
                    .toList();
            policy = limits.stream().map(ModelLimit::properties).collect(joining());
            cupo = start(policy);
        }

        void play() {
            for (int step = 0; step < stepsPerPolicy(); step++) {
                int roll = random.nextInt(100);
                if (roll < 30) {
                    acquire();
                } else if (roll < 48) {
                    requestInStages();
                } else if (roll < 53) {
                    peek();
                } else if (roll < 75) {
                    finishOne();
                } else if (roll < 88) {
                    letTimePass();
                } else {
                    amend(limits.get(random.nextInt(limits.size())));
                }
            }
            limits.forEach(this::compareUsage);
        }

        private long now() {
            return clock.millis();
        }

        private void tell(String event) {
            story.add(story.size() + " at " + clock.instant() + ": " + event);
        }

        private Facts caller(String event) {
            Map<String, String> facts = Map.of(
                    "user", pick(random, "ana", "ana", "ben", "cam"),
                    "company", pick(random, "acme", "acme", "acme", "beta"),
                    "tier", pick(random, "free", "free", "pro"),
                    "units", pick(random, "1", "1", "2", "3"),
                    "attribute:stock", pick(random, "0", "0", "1", "5"));
            tell(event + " " + facts);
            return Facts.of(facts);
        }

        private List<ModelLimit> someLimits() {
            List<ModelLimit> some =
                    limits.stream().filter(limit -> random.nextInt(4) > 0).toList();
            return some.isEmpty() ? limits : some;
        }

        private String[] names(List<ModelLimit> some) {
            return some.stream().map(limit -> limit.name).toArray(String[]::new);
        }

        private List<Claim> claims(List<ModelLimit> some, Facts facts, long cost) {
            return some.stream()
                    .filter(limit -> !limit.off)
                    .map(limit -> limit.claim(facts, cost))
                    .toList();
        }

        private void acquire() {
            List<ModelLimit> some = someLimits();
            long cost = pick(random, 0, 0, 0, 1, 4);
            Facts facts = caller("acquire " + cost + " of " + List.of(names(some)));
            Limiter limiter = cupo.limiter(names(some));
            Decision decision = cost == 0 ? limiter.acquire(facts) : limiter.acquire(facts, cost);
            ModelRequest expected = new ModelRequest();
            List<Claim> claims = claims(some, facts, cost);
            expected.decide(claims, now());
            compare(decision, expected);
            claims.forEach(claim -> checkQuota(decision, claim));
            finishLater(decision, expected);
            if (random.nextInt(4) == 0 && some.stream().allMatch(ModelLimit::isRate)) {
                decision.retryAfter().ifPresent(wait -> checkRetry(limiter, facts, cost, wait));
            }
        }

        private void compare(Decision decision, ModelRequest expected) {
            assertThat(decision.allowed()).as("allowed").isEqualTo(expected.allowed());
            compare(decision.verdict(), expected);
            assertThat(decision.remaining()).as("remaining").isEqualTo(expected.remaining(now()));
            assertThat(decision.standings().stream()
                            .filter(standing -> !standing.passed())
                            .map(standing -> standing.limit().name()))
                    .as("the limits without room")
                    .containsExactlyElementsOf(expected.withoutRoom());
        }

        private void compare(Optional<Verdict> verdict, ModelRequest expected) {
            assertThat(verdict.map(refusal -> refusal.reported().limit().name()))
                    .as("refused by")
                    .isEqualTo(expected.reported().map(limit -> limit.name));
            assertThat(verdict.flatMap(Verdict::retryAfter)).as("retry after").isEqualTo(expected.retryAfter(now()));
        }

        /** Whatever the model says: an admitted request leaves usage within the quota, unless it has a floor. */
        private void checkQuota(Decision decision, Claim claim) {
            for (Standing standing : decision.standings()) {
                if (decision.allowed()
                        && standing.enforced()
                        && standing.limit().name().equals(claim.limit().name)
                        && standing.limit().floor() == null) {
                    assertThat(standing.used())
                            .as("usage")
                            .isBetween(0L, claim.allowances().get(0).size());
                }
            }
        }

        /** Whatever the model says: a retry is refused a millisecond early, and admitted on time. */
        private void checkRetry(Limiter limiter, Facts facts, long cost, Duration wait) {
            for (Duration pause : List.of(wait.minusMillis(1), Duration.ofMillis(1))) {
                assertThat((cost == 0 ? limiter.peek(facts) : limiter.peek(facts, cost)).allowed())
                        .isFalse();
                advance(pause);
            }
            assertThat((cost == 0 ? limiter.peek(facts) : limiter.peek(facts, cost)).allowed())
                    .as("the retry")
                    .isTrue();
        }

        private void finishLater(Decision decision, ModelRequest expected) {
            int step = story.size() - 1;
            boolean refunds = random.nextInt(3) == 0;
            unfinished.add(() -> {
                tell((refunds ? "refund " : "close ") + step);
                if (refunds) {
                    decision.refund();
                }
                decision.close();
                expected.giveBack(limit -> refunds || limit.shape == Shape.CONCURRENT, now());
            });
        }

        private void requestInStages() {
            List<ModelLimit> first = someLimits();
            Facts facts = caller("request " + List.of(names(first)) + ", then all");
            Account account = cupo.engine().rulebook().openAccount();
            ModelRequest expected = new ModelRequest();
            List<ModelLimit> rest =
                    limits.stream().filter(limit -> !first.contains(limit)).toList();
            first.forEach(limit -> account.add(limit.name, facts, Account.OWN_COST));
            expected.decide(claims(first, facts, 0), now());
            compare(account.decide(), expected);
            if (expected.allowed()) {
                limits.forEach(limit -> account.add(limit.name, facts, Account.OWN_COST));
                expected.decide(claims(rest, facts, 0), now());
                compare(account.decide(), expected);
            }
            int step = story.size() - 1;
            int status = expected.allowed() ? pick(random, 200, 201, 404) : 429;
            unfinished.add(() -> {
                tell("settle " + step + " with " + status);
                account.settle(status);
                expected.settle(status < 300, now());
            });
        }

        private void peek() {
            Facts facts = caller("peek");
            ModelRequest expected = new ModelRequest();
            expected.judge(claims(limits, facts, 0), now());
            compare(cupo.limiter(names(limits)).peek(facts), expected);
        }

        /** Mostly a recent request, as in life, but now and then an old one. */
        private void finishOne() {
            for (int i = 0; i < 2 && !unfinished.isEmpty(); i++) {
                int last = unfinished.size() - 1;
                unfinished
                        .remove(random.nextBoolean() ? last : random.nextInt(last + 1))
                        .run();
            }
        }

        private void letTimePass() {
            int longest = timeScale() * pick(random, 10, 10_000, 10_000, 60_000, 60_000, 1_000_000);
            advance(Duration.ofMillis(random.nextInt(4) == 0 ? longest : 1L + random.nextInt(longest)));
        }

        private void amend(ModelLimit limit) {
            String action = pick(random, "release", "release", "charge", "reset", "pardon", "override", "scan");
            int units = 1 + random.nextInt(6);
            Facts facts = caller(action + " " + units + " of " + limit.name);
            Limiter limiter = cupo.limiter(limit.name);
            Claim claim = limit.claim(facts, units);
            switch (action) {
                case "release" -> {
                    if (limit.shape == Shape.CAPACITY && !limit.usedFrom) {
                        limiter.release(facts, units);
                        limit.ledgersOf(facts).forEach(ledger -> ledger.remove(units, ModelLimit.NEVER));
                    }
                }
                case "charge" -> {
                    ModelRequest expected = new ModelRequest();
                    if (limit.shape != Shape.CONCURRENT && !limit.off) {
                        expected.take(claim, now());
                    }
                    finishLater(limiter.charge(facts, units), expected);
                }
                case "reset" -> {
                    limiter.reset(facts);
                    limit.ledgersOf(facts).forEach(ModelLedger::reset);
                }
                case "pardon" -> {
                    limiter.pardon(facts);
                    claim.ledger().bannedUntil = 0;
                }
                case "override" -> toggleOverride(limit, facts.get("company"), 2L * units - 2);
                default -> compareUsage(limit);
            }
        }

        /** The model's buckets have one pace for life, so they are left out. */
        private void toggleOverride(ModelLimit limit, String company, long quota) {
            if (limit.overrides.remove(company) != null) {
                assertThat(cupo.removeOverride(limit.name, "company", company, "model", "a test"))
                        .isTrue();
            } else if (limit.shape != Shape.SMOOTH) {
                limit.overrides.put(company, quota);
                cupo.setOverride(new QuotaOverride(limit.name, "company", company, quota, "model", "a test", null));
            }
        }

        private void compareUsage(ModelLimit limit) {
            Map<String, Long> usage = new HashMap<>();
            cupo.scan(limit.name, key -> {
                if (key.used() != 0) {
                    usage.put(key.key(), key.used());
                }
            });
            assertThat(usage).as("the usage of " + limit.name).isEqualTo(limit.usage(now()));
        }
    }
}
