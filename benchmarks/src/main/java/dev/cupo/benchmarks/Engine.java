package dev.cupo.benchmarks;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Limiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.stream.Stream;

/** A Cupo on default settings, whose folder is thrown away at the end. */
final class Engine implements AutoCloseable {
    /** So large that every request is admitted. */
    static final long AMPLE = 1_000_000_000;

    private final Path folder;
    private final Cupo cupo;

    /** In the policy, {@code AMPLE} stands for that quota. */
    Engine(String policy) throws IOException {
        folder = Files.createTempDirectory("cupo-bench");
        cupo = Cupo.builder()
                .property("cupo.facts", "key, company, portfolio, tier")
                .property("cupo.store.dir", folder.toString())
                .properties(policy.replace("AMPLE", Long.toString(AMPLE)))
                .build();
    }

    /** A limiter of all the policy's limits. */
    Limiter limiter() {
        return cupo.limiter(cupo.policy().limits().keySet().toArray(String[]::new));
    }

    /** What an HTTP layer reads of an admitted decision. A refusal would make the figure another's, so it is an error. */
    static long admitted(Decision decision) {
        check(decision.allowed());
        return decision.remaining()
                + decision.resetAfter().orElse(Duration.ZERO).toSeconds();
    }

    static void check(boolean asExpected) {
        if (!asExpected) {
            throw new IllegalStateException("The decision is not the one that this benchmark measures");
        }
    }

    @Override
    public void close() throws IOException {
        cupo.close();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
