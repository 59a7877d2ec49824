package dev.cupo.testing;

import dev.cupo.testing.ModelLimit.Shape;
import java.util.ArrayList;
import java.util.List;

/** One key's units in the model: a list with the return time of each. A bucket is the time at which it is full. */
final class ModelLedger {
    private static final long KOLKATA = 19_800_000;

    private final Shape shape;
    private final long period;
    /** A bucket's units in each period. Its times are in ticks of which a millisecond has this many. */
    private final long pace;

    private final List<Long> units = new ArrayList<>();
    private long fullAt;
    private int resets;
    long bannedUntil;

    ModelLedger(Shape shape, long period, long pace) {
        this.shape = shape;
        this.period = period;
        this.pace = pace;
    }

    long usedAt(long time) {
        return shape == Shape.SMOOTH
                ? roundUp(Math.max(0, fullAt - time * pace), period)
                : units.stream().filter(returnsAt -> returnsAt > time).count();
    }

    private static long roundUp(long dividend, long divisor) {
        return (dividend + divisor - 1) / divisor;
    }

    Taking take(long cost, long now) {
        if (shape == Shape.SMOOTH) {
            fullAt = Math.max(fullAt, now * pace) + cost * period;
            return new Taking(cost, roundUp(fullAt, pace));
        }
        units.removeIf(returnsAt -> returnsAt <= now);
        long returnsAt = switch (shape) {
            case SLIDING -> now + period;
            case FIXED -> ((now + KOLKATA) / period + 1) * period - KOLKATA;
            case ANCHORED -> units.isEmpty() ? now + period : units.get(0);
            default -> ModelLimit.NEVER;
        };
        for (long i = 0; i < cost; i++) {
            units.add(returnsAt);
        }
        return new Taking(cost, returnsAt);
    }

    void remove(long count, Long returnsAt) {
        for (long i = 0; i < count; i++) {
            units.remove(returnsAt);
        }
    }

    void reset() {
        units.clear();
        fullAt = 0;
        bannedUntil = 0;
        resets++;
    }

    /** Units that can be given back, once, unless they have returned or the ledger was reset. */
    final class Taking {
        private final long returnsAt;
        private final int resetsBefore = resets;
        private long cost;

        Taking(long cost, long returnsAt) {
            this.cost = cost;
            this.returnsAt = returnsAt;
        }

        void giveBack(long now) {
            if (resets == resetsBefore && now < returnsAt) {
                if (shape == Shape.SMOOTH) {
                    fullAt -= Math.min(cost * period, (returnsAt - now) * pace);
                } else {
                    remove(cost, returnsAt);
                }
            }
            cost = 0;
        }
    }
}
