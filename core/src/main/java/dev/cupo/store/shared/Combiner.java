package dev.cupo.store.shared;

import dev.cupo.ledger.Entry;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.LedgerId;
import dev.cupo.store.spi.Step;
import dev.cupo.store.spi.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends the steps that arrive while their lane, the ledger that they start with, has a call in flight together, in the
 * next call. There is no thread and no timer here: the first to wait makes that call for all, and a step that finds its
 * lane idle goes at once.
 */
final class Combiner extends Layer {
    /** Bounds the time that one call keeps the store busy. */
    private static final int LARGEST_BATCH = 128;

    private enum Turn {
        /** The lane was idle. */
        GO,
        /** The call in flight has ended, and this rider makes the next. */
        LEAD,
        /** Another rider has made the call. */
        CARRIED
    }

    private static final class Rider {
        final Step step;
        final CompletableFuture<Turn> turn = new CompletableFuture<>();

        @Nullable
        StoreException failure;

        Rider(Step step) {
            this.step = step;
        }
    }

    /** Who waits in each lane that has a call in flight. A queue is touched only within the map's own lock. */
    private final Map<LedgerId, Queue<Rider>> lanes = new ConcurrentHashMap<>();

    Combiner(Store below) {
        super(below);
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        LedgerId lane = LedgerId.of(first);
        Rider rider = new Rider(new Step(first, admissible, now));
        join(lane, rider);
        Turn turn = rider.turn.join();
        if (turn != Turn.CARRIED) {
            send(lane, turn == Turn.GO ? List.of(rider) : gather(lane, rider));
        }
        if (!rider.step.isDecided()) {
            throw rider.failure != null ? rider.failure : new StoreException("The store left a step undecided", null);
        }
        return rider.step.admitted();
    }

    private void join(LedgerId lane, Rider rider) {
        lanes.compute(lane, (same, waiting) -> {
            if (waiting == null) {
                rider.turn.complete(Turn.GO);
                return new ArrayDeque<>(0);
            }
            waiting.add(rider);
            return waiting;
        });
    }

    private List<Rider> gather(LedgerId lane, Rider leader) {
        List<Rider> batch = new ArrayList<>();
        batch.add(leader);
        lanes.computeIfPresent(lane, (same, waiting) -> {
            while (batch.size() < LARGEST_BATCH && !waiting.isEmpty()) {
                batch.add(waiting.remove());
            }
            return waiting;
        });
        return batch;
    }

    private void send(LedgerId lane, List<Rider> batch) {
        try {
            List<Step> steps = new ArrayList<>(batch.size());
            batch.forEach(rider -> steps.add(rider.step));
            below.stepAll(steps);
        } catch (StoreException e) {
            batch.forEach(rider -> rider.failure = e);
        } finally {
            batch.forEach(rider -> rider.turn.complete(Turn.CARRIED));
            handOver(lane);
        }
    }

    private void handOver(LedgerId lane) {
        lanes.computeIfPresent(lane, (same, waiting) -> {
            Rider next = waiting.poll();
            if (next == null) {
                return null;
            }
            next.turn.complete(Turn.LEAD);
            return waiting;
        });
    }
}
