package dev.cupo;

import dev.cupo.ledger.Entry;
import dev.cupo.limit.Limit;
import dev.cupo.policy.Policy;
import dev.cupo.store.spi.Background;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Secrets;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreOptions;
import java.time.InstantSource;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** The working parts of a {@link Cupo}, from their start to their end. What is public here is for adapters. */
@SuppressWarnings("exports") // Adapters may use what applications may not.
public final class Engine {
    final InstantSource clock;
    final Audience audience;
    final Stores stores;
    final Overrides overrides;
    final Tallies tallies = new Tallies();

    /** The limits that a {@link Limiter} names, which a reload therefore cannot drop. */
    final Set<String> inUse = ConcurrentHashMap.newKeySet();

    private final StoreContext context;
    private final boolean counting;
    private final Deque<Runnable> closing = new ConcurrentLinkedDeque<>();
    private final Lock changing = new ReentrantLock();
    private volatile Rulebook rulebook;

    /** Replaced after the policy or the overrides change, so that what was worked out from them is known to be old. */
    volatile Object edition = new Object();

    Engine(Policy policy, InstantSource clock, List<Listener> listeners, ThreadFactory threads) {
        StoreOptions options = policy.stores();
        this.clock = clock;
        counting = policy.metrics();
        audience = new Audience(listeners);
        context = new StoreContext(options, new Secrets(options.secret()), clock, new Background(threads), audience);
        stores = new Stores(context);
        try {
            overrides = new Overrides(stores.at(options.location()).records(), context, this::applyOverrides);
            rulebook = compile(policy);
            overrides.start();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Counts a decided request, and tells the listeners. */
    void note(Entry first, boolean admitted, long now) {
        if (counting) {
            tallies.count(first, admitted);
        }
        audience.hear(first, now);
    }

    /** As {@link #note}, in one count, for an admitted request that is routine for all of a roster. False if it cannot. */
    boolean noteRoutine(Roster roster) {
        return !counting || tallies.countAllowed(roster.row);
    }

    public Policy policy() {
        return rulebook.policy();
    }

    /** The policy in force, compiled. */
    public Rulebook rulebook() {
        return rulebook;
    }

    /**
     * Replaces the policy whole. Limits keep their usage, unless their kind, window, period, zone or key has changed.
     *
     * @throws dev.cupo.limit.PolicyException if it drops a limit that a limiter names, or changes what is fixed at start-up
     */
    public Rulebook reload(Policy policy) {
        changing.lock();
        try {
            Rulebook earlier = rulebook;
            Succession.check(earlier.policy(), policy, inUse);
            Rulebook next = compile(policy);
            next.apply(overrides.inForce());
            rulebook = next;
            edition = new Object();
            stores.retain(next.rules());
            Succession.logFreshStarts(earlier, next);
            audience.reloaded(policy);
            return next;
        } finally {
            changing.unlock();
        }
    }

    private Rulebook compile(Policy policy) {
        Map<String, Rule> rules = new HashMap<>();
        for (Limit limit : policy.limits().values()) {
            int row = tallies.rowOf(List.of(limit.name()));
            rules.put(limit.name(), new Rule(limit, policy, stores.at(limit.store()), context, row));
        }
        return new Rulebook(this, policy, rules);
    }

    private void applyOverrides() {
        changing.lock();
        try {
            rulebook.apply(overrides.inForce());
            edition = new Object();
        } finally {
            changing.unlock();
        }
    }

    /** The records of the store at a location, as {@code cupo.store} writes it. */
    public Records records(String location) {
        return stores.at(location).records();
    }

    /** What keeps clients' values out of stores and logs. */
    public Secrets secrets() {
        return context.secrets();
    }

    /** Recurring work that ends at the close. */
    public Background background() {
        return context.background();
    }

    /** Adds to what a close does first, the latest addition before the others. */
    public void whenClosed(Runnable action) {
        closing.push(action);
    }

    void close() {
        for (Runnable action = closing.poll(); action != null; action = closing.poll()) {
            action.run();
        }
        context.background().close();
        stores.close();
    }
}
