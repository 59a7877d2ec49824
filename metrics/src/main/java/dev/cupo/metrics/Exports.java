package dev.cupo.metrics;

import dev.cupo.Cupo;
import dev.cupo.Listener;
import dev.cupo.Statistics;
import dev.cupo.limit.Limit;
import dev.cupo.store.StoreStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Keeps what an exporter shows in step with the policy. */
final class Exports implements Listener {
    private record Export(Supplier<?> source, Runnable withdrawal) {}

    private final Cupo cupo;
    private final Exporter exporter;
    private final Map<String, Export> limits = new HashMap<>();
    private final Map<String, Export> stores = new HashMap<>();
    private boolean closed;

    Exports(Cupo cupo, Exporter exporter) {
        this.cupo = cupo;
        this.exporter = exporter;
    }

    void start() {
        cupo.addListener(this);
        cupo.engine().whenClosed(this::close);
        update();
    }

    @Override
    public void onReload(Map<String, Limit> reloaded) {
        update();
    }

    private synchronized void close() {
        closed = true;
        update();
    }

    private synchronized void update() {
        match(limits, cupo.limits().keySet(), LimitSource::new, exporter::limit);
        match(stores, cupo.storeStatistics().keySet(), this::storeSource, exporter::store);
    }

    private <T> void match(
            Map<String, Export> exported,
            Set<String> names,
            Function<String, Supplier<T>> sources,
            BiFunction<String, Supplier<T>, Runnable> export) {
        Set<String> wanted = closed ? Set.of() : names;
        Map.copyOf(exported).forEach((name, gone) -> {
            if (!wanted.contains(name)) {
                exported.remove(name);
                gone.withdrawal.run();
            }
        });
        for (String name : wanted) {
            exported.computeIfAbsent(name, absent -> {
                Supplier<T> source = sources.apply(name);
                return new Export(source, export.apply(name, source));
            });
        }
    }

    private Supplier<StoreStatistics> storeSource(String store) {
        return () -> Objects.requireNonNull(cupo.storeStatistics().get(store));
    }

    /** A reading can fall between the reload that drops a limit and its withdrawal. */
    private final class LimitSource implements Supplier<Statistics> {
        private final String limit;
        private volatile Statistics last = new Statistics(0, 0, 0, 0, 0, 0, 0);

        LimitSource(String limit) {
            this.limit = limit;
        }

        @Override
        public Statistics get() {
            try {
                Statistics now = cupo.statistics(limit);
                last = now;
                return now;
            } catch (IllegalArgumentException dropped) {
                return last;
            }
        }
    }
}
