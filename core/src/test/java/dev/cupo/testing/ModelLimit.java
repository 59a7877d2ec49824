package dev.cupo.testing;

import dev.cupo.Facts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongPredicate;

/** A random limit, with a naive account of what its callers hold. It shares no code with the engine. */
final class ModelLimit {
    static final long NEVER = Long.MAX_VALUE;
    /** Longer than any run, so that no lease ends. */
    static final long LEASE = 30 * 86_400_000L;

    enum Shape {
        SLIDING,
        FIXED,
        ANCHORED,
        SMOOTH,
        CONCURRENT,
        CAPACITY
    }

    enum Count {
        ACCEPTED,
        ATTEMPTS,
        SUCCESS_BEFORE,
        SUCCESS_AFTER
    }

    final String name;
    final Shape shape;
    final Count count;
    final String key;
    final long period;
    final int order;
    final boolean shadow;
    final boolean off;
    final boolean usedFrom;
    /** Run-time quotas, by company. */
    final Map<String, Long> overrides = new HashMap<>();

    private final long base;
    private final long pro;
    private final long burst;
    private final long floor;
    private final long ban;
    private final boolean costed;
    private final boolean apart;
    private final Map<String, ModelLedger> ledgers = new HashMap<>();

    ModelLimit(String name, Random random, int timeScale) {
        this.name = name;
        shape = pick(random, Shape.values());
        usedFrom = shape == Shape.CAPACITY && random.nextInt(3) == 0;
        count = switch (shape) {
            case CONCURRENT -> Count.ACCEPTED;
            case CAPACITY -> pick(random, Count.ACCEPTED, Count.SUCCESS_BEFORE, Count.SUCCESS_AFTER);
            default -> random.nextBoolean() ? Count.ACCEPTED : pick(random, Count.values());
        };
        period = shape == Shape.CAPACITY
                ? NEVER
                : isRate() ? timeScale * pick(random, 60_000L, 300_000L, 3_600_000L) : LEASE;
        base = 1L + random.nextInt(9);
        pro = shape == Shape.SMOOTH ? base : random.nextInt(14);
        burst = shape == Shape.SMOOTH && random.nextBoolean() ? 1L + random.nextInt(9) : 0;
        floor = !usedFrom && random.nextInt(5) == 0 ? 1L + random.nextInt(3) : 0;
        key = floor > 0 ? "company" : pick(random, "user", "user", "company", "global");
        ban = floor == 0 && !usedFrom && shape != Shape.CONCURRENT && random.nextInt(5) == 0 ? timeScale * 90_000L : 0;
        shadow = random.nextInt(5) == 0;
        off = !shadow && random.nextInt(20) == 0;
        order = random.nextInt(2);
        costed = random.nextBoolean();
        apart = random.nextInt(5) == 0;
    }

    @SafeVarargs
    static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    String properties() {
        List<String> lines = new ArrayList<>(List.of("key=" + key, "order=" + order, "quota.tier.pro=" + pro));
        if (isRate()) {
            lines.addAll(List.of("rate=" + base + "/" + period / 1000 + "s", "window=" + shape));
        } else {
            lines.add((shape == Shape.CAPACITY ? "capacity=" : "concurrent=") + base);
        }
        lines.add("count=" + (dependsOnStatus() ? "2xx" : count));
        lines.add("mode=" + (shadow ? "shadow" : off ? "off" : "enforce"));
        addIf(lines, count == Count.SUCCESS_AFTER, "charge=after");
        addIf(lines, shape == Shape.CONCURRENT, "lease=" + LEASE / 1000 + "s");
        addIf(lines, shape == Shape.FIXED, "zone=Asia/Kolkata");
        addIf(lines, burst > 0, "burst=" + burst);
        addIf(lines, floor > 0, "floor=" + floor, "floor-key=user");
        addIf(lines, ban > 0, "ban=" + ban + "ms");
        addIf(lines, costed, "cost=units");
        addIf(lines, usedFrom, "used-from=attribute:stock");
        addIf(lines, apart, "store=memory");
        return Policies.limit(name, lines.toArray(String[]::new));
    }

    private static void addIf(List<String> lines, boolean condition, String... more) {
        if (condition) {
            lines.addAll(List.of(more));
        }
    }

    boolean isRate() {
        return shape != Shape.CONCURRENT && shape != Shape.CAPACITY;
    }

    boolean dependsOnStatus() {
        return count == Count.SUCCESS_BEFORE || count == Count.SUCCESS_AFTER;
    }

    /** What a request asks of this limit. A cost of 0 stands for the limit's own. */
    Claim claim(Facts facts, long cost) {
        long quota = overrides.getOrDefault(facts.get("company"), "pro".equals(facts.get("tier")) ? pro : base);
        List<Allowance> allowances = new ArrayList<>();
        ModelLedger ledger = usedFrom ? new ModelLedger(shape, period, base) : ledger(owner(facts), base);
        if (usedFrom) {
            ledger.take(Long.parseLong(facts.get("attribute:stock")), 0);
        }
        allowances.add(new Allowance(ledger, burst > 0 ? burst : quota));
        if (floor > 0 && quota > 0) {
            allowances.add(new Allowance(reserve(facts), floor));
        }
        return new Claim(this, allowances, cost > 0 ? cost : costed ? Long.parseLong(facts.get("units")) : 1);
    }

    /** All of a caller's ledgers, whatever the quota. */
    List<ModelLedger> ledgersOf(Facts facts) {
        return List.of(ledger(owner(facts), base), reserve(facts));
    }

    private String owner(Facts facts) {
        return key.equals("global") ? key : facts.get(key);
    }

    private ModelLedger reserve(Facts facts) {
        return ledger(owner(facts) + "/" + facts.get("user"), Math.max(1, floor));
    }

    private ModelLedger ledger(String owner, long pace) {
        return ledgers.computeIfAbsent(owner, absent -> new ModelLedger(shape, period, pace));
    }

    /** The usage of each key that has any, floors apart. */
    Map<String, Long> usage(long now) {
        Map<String, Long> usage = new HashMap<>();
        ledgers.forEach((owner, ledger) -> {
            if (!owner.contains("/") && ledger.usedAt(now) > 0) {
                usage.put(owner, ledger.usedAt(now));
            }
        });
        return usage;
    }

    record Allowance(ModelLedger ledger, long size) {
        long roomAt(long time) {
            return time < ledger.bannedUntil ? 0 : Math.max(0, size - ledger.usedAt(time));
        }
    }

    /** A cost, and where it may find room: in the quota, and then in any floor. */
    record Claim(ModelLimit limit, List<Allowance> allowances, long cost) {
        ModelLedger ledger() {
            return allowances.get(0).ledger();
        }

        long roomAt(long time) {
            return allowances.stream()
                    .mapToLong(allowance -> allowance.roomAt(time))
                    .max()
                    .orElseThrow();
        }

        boolean fitsAt(long time) {
            return roomAt(time) >= cost;
        }

        boolean neverFits() {
            return allowances.stream().allMatch(allowance -> allowance.size() < cost);
        }

        long waitFrom(long now) {
            return earliest(this::fitsAt, now, now + 100 * LEASE) - now;
        }

        private static long earliest(LongPredicate holds, long from, long to) {
            if (from == to) {
                return from;
            }
            long middle = (from + to) / 2;
            return holds.test(middle) ? earliest(holds, from, middle) : earliest(holds, middle + 1, to);
        }

        void ban(long now) {
            if (now >= ledger().bannedUntil) {
                ledger().bannedUntil = now + limit.ban;
            }
        }

        List<ModelLedger.Taking> take(long now) {
            return allowances.stream()
                    .map(allowance -> allowance.ledger().take(cost, now))
                    .toList();
        }
    }
}
