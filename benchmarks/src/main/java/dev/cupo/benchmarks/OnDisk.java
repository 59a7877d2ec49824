package dev.cupo.benchmarks;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;

/** The embedded store's folder, with many monthly counters in it. */
final class OnDisk {
    private static final String POLICY = "cupo.facts = key\ncupo.limit.api.key = key\ncupo.limit.api.rate = 100/month";

    private OnDisk() {}

    static void measure(Table table) throws Exception {
        table.begin("Monthly counters on disk", "100,000 keys", "1,000,000 keys");
        try (Scratch fewer = new Scratch();
                Scratch more = new Scratch()) {
            table.row(
                    "A decision for each key, and a clean stop, ns a key",
                    () -> fill(fewer, 100_000),
                    () -> fill(more, 1_000_000));
            table.row("From start-up to the first decision, µs", () -> restart(fewer), () -> restart(more));
        }
    }

    private static double fill(Scratch folder, int keys) {
        long start = System.nanoTime();
        try (Cupo cupo = open(folder)) {
            Limiter limiter = cupo.limiter("api");
            for (int key = 0; key < keys; key++) {
                Engine.admitted(limiter.acquire(Facts.of("key", "key-" + key)));
            }
        }
        return (double) (System.nanoTime() - start) / keys;
    }

    private static double restart(Scratch folder) {
        long start = System.nanoTime();
        try (Cupo cupo = open(folder)) {
            Engine.check(cupo.limiter("api").peek(Facts.of("key", "key-7")).remaining() < 100);
            return (System.nanoTime() - start) / 1e3;
        }
    }

    private static Cupo open(Scratch folder) {
        return Cupo.builder()
                .properties(POLICY)
                .property("cupo.store.dir", folder.path().toString())
                .build();
    }
}
