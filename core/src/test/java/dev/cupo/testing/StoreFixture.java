package dev.cupo.testing;

import dev.cupo.Cupo;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;

/** Starts engines on the store under test, in a fresh namespace and on a test clock, and closes them afterwards. */
public abstract class StoreFixture {
    protected final TestClock clock = new TestClock();

    private final List<Cupo> started = new ArrayList<>();
    private String namespace = freshNamespace();

    /** {@code cupo.store} and its options. Asked for each engine. */
    protected abstract Map<String, String> storeProperties();

    /** Builds an engine. The builder has the policy and {@link #clock}. */
    protected Cupo open(Cupo.Builder builder) {
        return builder.build();
    }

    /** Tells a store that has its own clock what time it is: before each engine starts, and after each move. */
    protected void clockMoved(Instant now) {}

    /** Whether engines with one namespace see the same counters. */
    protected boolean isShared() {
        return false;
    }

    /** Whether the store decides several keys in one step, and so never refuses with room left. */
    protected boolean decidesInOneStep() {
        return true;
    }

    /** Starts an engine whose policy has the facts {@code user}, {@code company}, {@code tier} and {@code units}. */
    protected final Cupo start(String policy) {
        clockMoved(clock.instant());
        Cupo cupo = open(Cupo.builder()
                .clock(clock)
                .property("cupo.namespace", namespace)
                .property("cupo.store.dir", "none")
                .property("cupo.facts", "user, company, tier, units")
                .properties(storeProperties())
                .properties(policy));
        started.add(cupo);
        return cupo;
    }

    protected final void advance(Duration duration) {
        moveTo(clock.instant().plus(duration));
    }

    protected final void moveTo(Instant now) {
        clock.set(now);
        clockMoved(now);
    }

    /** Closes the engines. Those started afterwards have another namespace. */
    @AfterEach
    protected final void closeEngines() {
        started.forEach(Cupo::close);
        started.clear();
        namespace = freshNamespace();
    }

    private static String freshNamespace() {
        return "test-" + UUID.randomUUID();
    }
}
