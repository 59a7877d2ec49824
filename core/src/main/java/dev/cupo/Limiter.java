package dev.cupo;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Keys;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Store;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Limits that are decided together, all or nothing. Get one from {@link Cupo#limiter} and keep it: it is safe for any
 * number of threads, and follows reloads of the policy.
 */
public final class Limiter {
    /** How long the id of a release is remembered. */
    private static final Duration RELEASE_MEMORY = Duration.ofHours(24);

    private static final byte[] RELEASED = {1};

    private final Engine engine;
    private final List<String> names;

    /** Needs no fence: it is immutable, and a thread that sees a stale one prepares its own. */
    private Roster roster;

    Limiter(Engine engine, List<String> names) {
        this.engine = engine;
        this.names = names;
        this.roster = new Roster(engine, names);
    }

    private Roster roster() {
        Roster current = roster;
        if (current.edition != engine.edition) {
            current = new Roster(engine, names);
            roster = current;
        }
        return current;
    }

    /** Takes each limit's own cost if all have room. */
    public Decision acquire(Facts facts) {
        return decide(facts, Rule.OWN_COST);
    }

    /**
     * Takes this many units from each limit if all have room.
     *
     * @throws IllegalArgumentException if the cost is not positive
     */
    public Decision acquire(Facts facts, long cost) {
        return decide(facts, positive(cost));
    }

    private Decision decide(Facts facts, long cost) {
        Roster current = roster();
        Entry plain = cost == Rule.OWN_COST ? current.plainEntries(facts) : null;
        Entry first = plain != null ? plain : current.entries(facts, cost);
        long now = engine.clock.millis();
        Store store = current.soleStore;
        boolean allowed =
                first == null || (store != null ? store.step(first, true, now) : Evaluator.decide(first, now));
        Entry tightest = allowed && plain != null ? Roster.tightestIfRoutine(plain) : null;
        if (first != null && (tightest == null || !engine.noteRoutine(current))) {
            engine.note(first, allowed, now);
        }
        return new Decision(first, allowed, now, tightest);
    }

    /** What {@link #acquire} would answer, with nothing taken, nobody banned and no listener told. */
    public Decision peek(Facts facts) {
        return restated(roster().entries(facts, Rule.OWN_COST), Terms::asPeek);
    }

    /** As {@link #peek(Facts)}, for a given cost. */
    public Decision peek(Facts facts, long cost) {
        return restated(roster().entries(facts, positive(cost)), Terms::asPeek);
    }

    /**
     * Takes a cost that is known only afterwards, whether or not it fits. Concurrency limits are left out.
     *
     * @return an allowed decision, by which the charge can be refunded
     * @throws IllegalArgumentException if a limit that rejects callers without its key lacks a fact of it
     */
    public Decision charge(Facts facts, long cost) {
        Entry first = null;
        for (Rule rule : roster().rules) {
            if (rule.limit.kind() != Kind.CONCURRENT && rule.limit.usedFrom() == null) {
                first = rule.prepend(facts, positive(cost), first);
                if (first != null && first.key() instanceof Objection && first.refuses()) {
                    throw rule.unknownCaller();
                }
            }
        }
        return restated(first, Terms::asDebt);
    }

    private Decision restated(@Nullable Entry first, UnaryOperator<Terms> change) {
        long now = engine.clock.millis();
        Entry copy = first == null ? null : Evaluator.copy(first.chain(), change);
        return new Decision(copy, copy == null || Evaluator.decide(copy, now), now, null);
    }

    /**
     * Frees units of each capacity, down to no usage. Only the facts of the key are needed.
     *
     * @throws IllegalArgumentException if one of those is absent
     * @throws IllegalStateException if no limit here is a capacity that Cupo counts
     * @throws StoreException if the store does not answer
     */
    public void release(Facts facts, long units) {
        release(facts, units, null);
    }

    /** As {@link #release(Facts, long)}, but a repeat with the same id within a day does nothing. */
    public void release(Facts facts, long units, @Nullable String id) {
        List<Rule> capacities = roster().rules.stream()
                .filter(rule -> rule.limit.kind() == Kind.CAPACITY && rule.limit.usedFrom() == null)
                .toList();
        if (capacities.isEmpty()) {
            throw new IllegalStateException(
                    "Only a capacity that Cupo counts can be released, and " + names + " has none");
        }
        for (Rule rule : capacities) {
            List<Entry> ledgers = rule.isRuledOut(facts) ? List.of() : rule.ledgersOf(facts, positive(units));
            if (id != null && !ledgers.isEmpty()) {
                releaseOnce(rule, ledgers, id);
            } else {
                ledgers.forEach(entry -> rule.amend(Amendment.RELEASE, entry));
            }
        }
    }

    private void releaseOnce(Rule rule, List<Entry> ledgers, String id) {
        Entry own = ledgers.get(0);
        String release = own.terms().meter().id() + "|" + Keys.text(Keys.join(own.key(), Keys.of(id)));
        String mark = "release:" + engine.secrets().conceal(release);
        Records records = rule.store.records();
        if (!records.replace(mark, null, RELEASED, RELEASE_MEMORY.toMillis(), rule.now())) {
            return;
        }
        try {
            rule.amend(Amendment.RELEASE, own);
        } catch (StoreException e) {
            // The mark may be on another node than the ledger, and would make the caller's retry do nothing.
            if (!e.mayHaveRun()) {
                records.replace(mark, RELEASED, null, 0, rule.now());
            }
            throw e;
        }
        ledgers.stream().skip(1).forEach(reserve -> rule.amend(Amendment.RELEASE, reserve));
    }

    /** Forgets the caller's usage, and lifts any ban, in each limit. Only the facts of the key are needed. */
    public void reset(Facts facts) {
        amend(Amendment.RESET, facts);
    }

    /** Lifts the caller's bans, and keeps the usage. */
    public void pardon(Facts facts) {
        amend(Amendment.PARDON, facts);
    }

    private void amend(Amendment amendment, Facts facts) {
        List<Entry> ledgers = roster().rules.stream()
                .flatMap(rule -> rule.ledgersOf(facts, 1).stream())
                .toList();
        ledgers.forEach(entry -> Rule.of(entry).amend(amendment, entry));
    }

    private static long positive(long units) {
        if (units <= 0) {
            throw new IllegalArgumentException("Expected a positive number of units, not " + units);
        }
        return units;
    }
}
