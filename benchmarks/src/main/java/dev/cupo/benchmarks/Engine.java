package dev.cupo.benchmarks;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Limiter;
import java.io.IOException;
import java.time.Duration;

/** A Cupo on default settings, whose folder is thrown away at the end. */
final class Engine implements AutoCloseable {
    /** So large that every request is admitted. */
    static final long AMPLE = 1_000_000_000;

    private final Scratch folder = new Scratch();
    private final Cupo cupo;

    /** In the policy, {@code AMPLE} stands for that quota. */
    Engine(String policy) throws IOException {
        cupo = Cupo.builder()
                .property("cupo.facts", "key, company, portfolio, tier")
                .property("cupo.store.dir", folder.path().toString())
                .properties(policy.replace("AMPLE", Long.toString(AMPLE)))
                .build();
    }

    /** A limiter of all the policy's limits. */
    Limiter limiter() {
        return cupo.limiter(cupo.limits().keySet().toArray(String[]::new));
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
        folder.close();
    }
}
