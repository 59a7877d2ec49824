package dev.cupo;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.limit.Limit;
import dev.cupo.limit.Statuses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The running account of a request that meets limits in stages. Each stage adds its limits and {@linkplain #decide
 * decides} them together, and the last {@linkplain #settle settles}. For adapters; not safe for concurrent use.
 */
public final class Account {
    /** In the place of a cost: whatever the limit's own {@code cost} says. */
    public static final long OWN_COST = Rule.OWN_COST;

    /** In the place of a cost: one that the request is refused for. */
    public static final long BAD_COST = -1;

    private final Engine engine;
    private final Rulebook rulebook;
    private final List<Standing> standings = new ArrayList<>();

    /** The limits for which the request is free, each with the caller's standing once that is known. */
    private Map<Rule, Optional<Standing>> excused = Map.of();

    /** The entries of the coming decision. */
    private @Nullable Entry pending;

    private boolean settled;

    Account(Engine engine, Rulebook rulebook) {
        this.engine = engine;
        this.rulebook = rulebook;
    }

    /**
     * Adds a limit to the coming decision, unless it does not apply or the request has met it under the same key. A
     * higher cost than it then paid takes the place of that.
     *
     * @param cost a positive number, {@link #OWN_COST} or {@link #BAD_COST}
     */
    public void add(String limit, Facts facts, long cost) {
        Entry entry = rulebook.rule(limit).prepend(facts, cost, null);
        if (entry == null) {
            return;
        }
        Standing met = met(entry);
        if (met == null) {
            enqueue(entry);
        } else if (cost > met.cost()) {
            withdraw(met);
            enqueue(entry);
        }
    }

    /** Makes the request free of a limit: adding that only reads the caller's standing, to be {@link #shown}. */
    public void excuse(String limit) {
        if (excused.isEmpty()) {
            excused = new LinkedHashMap<>();
        }
        excused.putIfAbsent(rulebook.rule(limit), Optional.empty());
    }

    /** Adds the separate allowance that a limit, if it is a rate, has for CORS preflights. */
    public void addPreflight(String limit, Facts facts) {
        Entry entry = rulebook.rule(limit).preflight(facts);
        if (entry != null && met(entry) == null) {
            enqueue(entry);
        }
    }

    /**
     * Adds a limit in the light of better facts. What it took under another key or quota is given back.
     *
     * @return whether what was said of the limit no longer holds
     */
    public boolean revise(String limit, Facts facts) {
        Entry entry = rulebook.rule(limit).prepend(facts, OWN_COST, null);
        List<Standing> earlier = standingsOf(limit);
        if (entry != null && earlier.stream().anyMatch(standing -> covers(standing.entry, entry))) {
            return false;
        }
        earlier.forEach(this::withdraw);
        boolean wasShown = !excused.isEmpty() && excused.replace(rulebook.rule(limit), Optional.empty()) != null;
        if (entry != null) {
            enqueue(entry);
        }
        return wasShown || !earlier.isEmpty();
    }

    private static boolean covers(Entry earlier, Entry later) {
        return earlier.key().equals(later.key())
                && earlier.terms().quota() == later.terms().quota()
                && earlier.terms().cost() >= later.terms().cost()
                && Objects.equals(floorKey(earlier), floorKey(later));
    }

    private static @Nullable Object floorKey(Entry entry) {
        Entry reserve = entry.reserve();
        return reserve == null ? null : reserve.key();
    }

    /** Takes a limit out of the coming decision again. */
    public void postpone(String limit) {
        Rule rule = rulebook.rule(limit);
        List<Entry> others = pending == null
                ? List.of()
                : pending.chain().stream()
                        .filter(entry -> Rule.of(entry) != rule)
                        .toList();
        pending = others.isEmpty() ? null : Evaluator.link(others);
    }

    private @Nullable Standing met(Entry entry) {
        for (Standing standing : standings) {
            if (!standing.isWaived()
                    && Rule.of(standing.entry) == Rule.of(entry)
                    && standing.entry.key().equals(entry.key())) {
                return standing;
            }
        }
        return null;
    }

    /** Keeps the chain in the order of the rules, with each rule in it once. */
    private void enqueue(Entry entry) {
        Rule rule = Rule.of(entry);
        if (!excused.isEmpty() && excused.containsKey(rule)) {
            excused.put(rule, Optional.of(peek(entry)));
            return;
        }
        Entry before = null;
        Entry after = pending;
        while (after != null && Rule.ORDER.compare(Rule.of(after), rule) < 0) {
            before = after;
            after = after.next();
        }
        if (after != null && Rule.ORDER.compare(Rule.of(after), rule) == 0) {
            return;
        }
        Objects.requireNonNullElse(entry.reserve(), entry).link(after);
        if (before == null) {
            pending = entry;
        } else {
            before.link(entry);
        }
    }

    private Standing peek(Entry entry) {
        long now = engine.clock.millis();
        Entry copy = Evaluator.copy(entry.chain(), Terms::asPeek);
        Evaluator.decide(copy, now);
        Standing standing = new Standing(copy, now);
        standing.waive();
        return standing;
    }

    /** Decides what was added. On a refusal, gives back what earlier stages took, attempts and slots apart. */
    public Optional<Verdict> decide() {
        Optional<Verdict> verdict = propose();
        if (verdict.isPresent()) {
            uphold();
        }
        return verdict;
    }

    /** As {@link #decide}, for a refusal that the application may overrule: earlier stages keep their units. */
    public Optional<Verdict> propose() {
        Entry first = pending;
        if (first == null) {
            return Optional.empty();
        }
        pending = null;
        long now = engine.clock.millis();
        boolean admitted = Evaluator.decide(first, now);
        engine.note(first, admitted, now);
        int earlier = standings.size();
        for (Entry entry = first; entry != null; entry = entry.nextLimit()) {
            standings.add(new Standing(entry, now));
        }
        return admitted ? Optional.empty() : Optional.of(refuse(earlier));
    }

    private Verdict refuse(int earlier) {
        forgoFrom(earlier);
        Verdict verdict = Verdict.of(standings);
        // An application may catch the refusal and ask again, which must be judged again.
        standings.removeAll(verdict.violated());
        return verdict;
    }

    /** The {@linkplain #propose proposed} refusal is the request's answer, so the earlier stages give back too. */
    public void uphold() {
        forgoFrom(0);
    }

    private void forgoFrom(int first) {
        for (int i = first; i < standings.size(); i++) {
            Standing standing = standings.get(i);
            boolean holdsSlot = standing.limit().kind() == Kind.CONCURRENT && standing.entry.isCharged();
            if (!holdsSlot
                    && !standing.isWaived()
                    && !standing.limit().counting().attempts()) {
                giveBack(standing);
            }
        }
    }

    /** The limits that the request has met, but for those that refused it. */
    public List<Standing> standings() {
        return Collections.unmodifiableList(standings);
    }

    /** The {@link #standings}, after those with the limits for which the request is free. */
    public List<Standing> shown() {
        return excused.isEmpty()
                ? standings()
                : Stream.concat(excused.values().stream().flatMap(Optional::stream), standings.stream())
                        .toList();
    }

    /** Gives back what a limit took, and forgoes what it was still to take. */
    public void refund(String limit) {
        standingsOf(limit).forEach(Account::giveBack);
    }

    /** Forgets the caller's usage of a limit: under the keys that the request met it with, else by these facts. */
    public void reset(String limit, Facts facts) {
        Rule rule = rulebook.rule(limit);
        List<Standing> met = standingsOf(limit);
        standings.removeAll(met);
        List<Entry> ledgers = met.isEmpty()
                ? rule.ledgersOf(facts, 1)
                : met.stream()
                        .flatMap(standing -> standing.entries().stream())
                        .filter(entry -> !rule.isUnstored(entry))
                        .toList();
        met.forEach(Account::giveBack);
        ledgers.forEach(entry -> rule.amend(Amendment.RESET, entry));
    }

    /** Closes the account, once: frees the slots, and counts or gives back what depends on the status. */
    public void settle(int status) {
        if (settled) {
            return;
        }
        settled = true;
        for (Standing standing : standings) {
            Limit limit = standing.limit();
            Statuses statuses = limit.counting().statuses();
            if (limit.kind() == Kind.CONCURRENT || (statuses != null && !statuses.contains(status))) {
                giveBack(standing);
            } else if (limit.counting().chargeAfter() && standing.passed() && !standing.isWaived()) {
                Evaluator.decide(Evaluator.copy(standing.entries(), Terms::asDebt), engine.clock.millis());
            }
        }
    }

    private List<Standing> standingsOf(String limit) {
        Rule rule = rulebook.rule(limit);
        return standings.stream()
                .filter(standing -> Rule.of(standing.entry) == rule)
                .toList();
    }

    private void withdraw(Standing standing) {
        giveBack(standing);
        standings.remove(standing);
    }

    private static void giveBack(Standing standing) {
        standing.entries().forEach(entry -> Evaluator.giveBack(entry, standing.decidedAt()));
        standing.waive();
    }
}
