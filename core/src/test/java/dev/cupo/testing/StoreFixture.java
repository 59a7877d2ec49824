package dev.cupo.testing;

import dev.cupo.Cupo;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Sources;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;

/** Starts engines on the store under test, in a fresh namespace and on a test clock, and closes them afterwards. */
public abstract class StoreFixture {
    protected final TestClock clock = new TestClock();

    /** Each engine, and the properties that it has besides its policy. */
    private final Map<Cupo, Map<String, String>> started = new LinkedHashMap<>();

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
        Map<String, String> setting = new HashMap<>(Map.of(
                "cupo.namespace", namespace, "cupo.store.dir", "none", "cupo.facts", "user, company, tier, units"));
        setting.putAll(storeProperties());
        Cupo cupo = open(Cupo.builder().clock(clock).properties(setting).properties(policy));
        started.put(cupo, setting);
        return cupo;
    }

    /** Gives a running engine another policy, as a change to its file does. */
    protected final void reload(Cupo cupo, String policy) {
        Sources sources =
                new Sources(path -> null, path -> null).add(started.get(cupo)).add(Map.of("cupo.properties", policy));
        cupo.engine().reload(Policy.readPlain(sources.read()));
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
        started.keySet().forEach(Cupo::close);
        started.clear();
        namespace = freshNamespace();
    }

    private static String freshNamespace() {
        return "test-" + UUID.randomUUID();
    }
}
