package dev.cupo;

import dev.cupo.ledger.Terms;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Sources;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.StoreException;
import dev.cupo.store.StoreStatistics;
import java.io.InputStream;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A policy at work, with its stores. Make one for the program, share it between threads, and close it at the end.
 *
 * <pre>{@code
 * try (Cupo cupo = Cupo.builder().properties(properties).build()) {
 *     Limiter limiter = cupo.limiter("key-minute", "key-month");
 *     try (Decision decision = limiter.acquire(Facts.of("key", key, "tier", "pro"))) {
 *         if (decision.allowed()) { ... }
 *     }
 * }
 * }</pre>
 */
public final class Cupo implements AutoCloseable {
    private final Engine engine;

    private Cupo(Engine engine) {
        this.engine = engine;
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * A limiter for these limits, whatever their {@code paths}.
     *
     * @throws IllegalArgumentException if the policy lacks one
     */
    public Limiter limiter(String... limits) {
        if (limits.length == 0) {
            throw new IllegalArgumentException("A limiter needs the name of at least one limit");
        }
        Limiter limiter = new Limiter(engine, List.of(limits));
        Collections.addAll(engine.inUse, limits);
        return limiter;
    }

    /**
     * Sets a quota for the callers who have a fact's value, in the place of any earlier override for them. It applies
     * to this server's next request and to the others' within seconds, keeps usage, and is stored.
     *
     * @throws IllegalArgumentException if the limit or the fact is unknown, or the limit is not overridable
     * @throws StoreException if the store does not answer
     */
    public void setOverride(QuotaOverride override) {
        engine.overrides.set(override, engine.policy());
    }

    /** Removes an override, named by its value as that was set or as it is listed. Returns whether there was one. */
    public boolean removeOverride(String limit, String fact, String value, String who, String why) {
        return engine.overrides.remove(limit, fact, value, who, why)
                || engine.overrides.remove(
                        limit, fact, engine.overrides.storedValue(fact, value, engine.policy()), who, why);
    }

    /** The overrides in force. */
    public List<QuotaOverride> overrides() {
        return engine.overrides.inForce();
    }

    /** The latest thousand changes by administrators, newest first. */
    public List<AuditEntry> auditTrail() {
        return engine.overrides.trail();
    }

    /** Adds to the audit trail a change that was made through a {@link Limiter}. */
    public void audit(AuditEntry.Action action, String limit, String subject, String who, String why) {
        engine.overrides.note(action, limit, subject, who, why);
    }

    public void addListener(Listener listener) {
        engine.audience.add(listener);
    }

    public void removeListener(Listener listener) {
        engine.audience.remove(listener);
    }

    public Statistics statistics(String limit) {
        return engine.tallies.read(engine.rulebook().rule(limit));
    }

    /**
     * One caller's counter in a limit, whatever the limit's mode and conditions.
     *
     * @throws IllegalArgumentException if the facts do not say who the caller is, or the application does the counting
     */
    public Counter counter(String limit, Facts facts) {
        Rule rule = engine.rulebook().rule(limit);
        return new Counter(rule, rule.ledgersOf(facts, 1));
    }

    /** How a caller stands with a limit, with nothing taken; empty if it does not apply to that caller. */
    public Optional<Standing> peek(String limit, Facts facts) {
        return new Limiter(engine, List.of(limit))
                .peek(facts, 1).standings().stream().findFirst();
    }

    /** The quota of a caller with these facts, overrides included; {@link QuotaOverride#UNLIMITED} if it has no end. */
    public long quota(String limit, Facts facts) {
        long quota = engine.rulebook().rule(limit).termsOf(facts).quota();
        return quota == Terms.UNLIMITED ? QuotaOverride.UNLIMITED : quota;
    }

    /** Visits each key that holds units of a limit, or is banned by it. It reads the whole store, so it is slow. */
    public void scan(String limit, Consumer<KeyUsage> visitor) {
        Rule rule = engine.rulebook().rule(limit);
        rule.store.scan(rule.baseTerms(), rule.now(), visitor);
    }

    /** The calls to each remote store, by its location less any password. */
    public Map<String, StoreStatistics> storeStatistics() {
        return engine.stores.statistics();
    }

    /** The stores that do not answer at present. */
    public Set<String> failingStores() {
        return engine.audience.failingStores();
    }

    /** The limits in force, by name and in that order. */
    public Map<String, Limit> limits() {
        return engine.policy().limits();
    }

    public InstantSource clock() {
        return engine.clock;
    }

    /** For Cupo's own adapters. Applications have no need of it, and it may change in any release. */
    public Engine engine() {
        return engine;
    }

    /** Stops all background work, writes what lasts, and lets go of the stores. */
    @Override
    public void close() {
        engine.close();
    }

    /** Collects what a {@link Cupo} is made of. */
    public static final class Builder {
        private final Sources sources = new Sources(Builder::resource, path -> null);
        private final List<Listener> listeners = new ArrayList<>();
        private InstantSource clock = InstantSource.system();
        private ThreadFactory threads = Thread::new;

        private Builder() {}

        private static @Nullable InputStream resource(String path) {
            return Objects.requireNonNullElse(
                            Thread.currentThread().getContextClassLoader(), Cupo.class.getClassLoader())
                    .getResourceAsStream(path);
        }

        /** Adds properties, which beat those added before. Names that do not start with {@code cupo.} are left out. */
        public Builder properties(Properties properties) {
            return properties(Sources.mapOf(properties));
        }

        public Builder properties(Map<String, String> properties) {
            sources.add(Map.copyOf(properties));
            return this;
        }

        /** Adds the text of a properties file. */
        public Builder properties(String text) {
            return property("cupo.properties", text);
        }

        public Builder property(String name, String value) {
            return properties(Map.of(name, value));
        }

        public Builder clock(InstantSource clock) {
            this.clock = clock;
            return this;
        }

        public Builder listener(Listener listener) {
            listeners.add(listener);
            return this;
        }

        /** Where the threads for background work come from. */
        public Builder threads(ThreadFactory threads) {
            this.threads = threads;
            return this;
        }

        /**
         * Reads the properties, then the file that {@code cupo.config} names, then the system properties.
         *
         * @throws dev.cupo.limit.PolicyException with every fault that they have
         * @throws StoreException if the embedded store's folder cannot be opened
         */
        public Cupo build() {
            sources.override(Sources.mapOf(System.getProperties()));
            Settings settings = sources.read();
            Cupo cupo = build(Policy.readPlain(settings));
            if (cupo.engine.policy().stores().directory() == null && settings.text("cupo.store.dir") == null) {
                Succession.logWhatARestartResets(cupo.engine.rulebook());
            }
            sources.watch(cupo.engine.background(), () -> cupo.engine.reload(Policy.readPlain(sources.read())));
            return cupo;
        }

        /** For adapters: starts with a policy that they have read and checked themselves. */
        @SuppressWarnings("exports")
        public Cupo build(Policy policy) {
            return new Cupo(new Engine(policy, clock, listeners, threads));
        }
    }
}
