package dev.cupo.admin.api;

import dev.cupo.Cupo;
import dev.cupo.Statistics;
import dev.cupo.errors.JsonObject;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** The last ten minutes of each limit's decisions, so that a chart is full when an incident brings someone to it. */
final class History {
    private static final Duration STEP = Duration.ofSeconds(2);
    private static final int STEPS = 300;

    /** The totals at one moment. */
    private record Sample(long allowed, long refused, long shadowRefused) {}

    private final Cupo cupo;
    private final Map<String, Deque<Sample>> samples = new HashMap<>();
    private long step;

    private History(Cupo cupo) {
        this.cupo = cupo;
    }

    static History start(Cupo cupo) {
        History history = new History(cupo);
        history.sample();
        cupo.engine().background().every(STEP, "history", history::sample);
        return history;
    }

    private synchronized void sample() {
        step++;
        Set<String> limits = cupo.limits().keySet();
        samples.keySet().retainAll(limits);
        for (String limit : limits) {
            Deque<Sample> past = samples.computeIfAbsent(limit, absent -> new ArrayDeque<>());
            past.addLast(now(limit));
            if (past.size() > STEPS) {
                past.removeFirst();
            }
        }
    }

    private Sample now(String limit) {
        Statistics totals = cupo.statistics(limit);
        return new Sample(totals.allowed(), totals.refused(), totals.shadowRefused());
    }

    /** The decisions of each step, oldest first. The last is still under way; its number lets a chart group them steadily. */
    synchronized JsonObject of(String limit) {
        List<Sample> totals = new ArrayList<>(samples.getOrDefault(limit, new ArrayDeque<>()));
        totals.add(now(limit));
        return new JsonObject()
                .with("step_seconds", STEP.toSeconds())
                .with("last_step", step)
                .with("allowed", growth(totals, Sample::allowed))
                .with("refused", growth(totals, Sample::refused))
                .with("shadow_refused", growth(totals, Sample::shadowRefused));
    }

    private static List<Long> growth(List<Sample> totals, ToLongFunction<Sample> figure) {
        return IntStream.range(1, totals.size())
                .mapToObj(i -> figure.applyAsLong(totals.get(i)) - figure.applyAsLong(totals.get(i - 1)))
                .toList();
    }
}
