package dev.cupo;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Keys;
import dev.cupo.ledger.Terms;
import dev.cupo.store.spi.Store;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The limits of a {@link Limiter} in one {@linkplain Engine#edition edition}, with all that is known before a request. */
final class Roster {
    /**
     * A {@linkplain Rule#soleKey plain} rule.
     *
     * @param key null if it is that of the line before
     * @param flat the terms, if they are the same for every caller
     */
    private record Line(
            Rule rule, @Nullable Fact key, @Nullable Terms flat) {

        @Nullable
        Object keyOf(Facts facts) {
            Object read = key == null ? null : key.readKey(facts);
            return read == null || Keys.isAddress(read) ? null : read;
        }

        Entry prepend(Facts facts, Object caller, @Nullable Entry next) {
            // Before the allocation, whose stores then need no write barrier.
            Terms terms = flat != null ? flat : rule.termsOf(facts);
            return new Entry(terms, caller, next);
        }
    }

    final Object edition;

    /** Last first, because a chain is built from its end. */
    final List<Rule> rules;

    /** See {@link Evaluator#soleStore}. */
    final @Nullable Store soleStore;

    /** Where each {@link Tally} counts a request that is routine for all the rules. */
    final int row;

    /** None unless every rule is plain. */
    private final Line[] lines;

    Roster(Engine engine, List<String> names) {
        this.edition = engine.edition;
        this.rules = names.stream()
                .distinct()
                .map(engine.rulebook()::rule)
                .sorted(Rule.ORDER.reversed())
                .toList();
        this.soleStore = Evaluator.soleStore(rules);
        this.row = engine.tallies.rowOf(names);
        boolean plain = rules.stream().allMatch(rule -> rule.soleKey != null);
        this.lines = IntStream.range(0, plain ? rules.size() : 0)
                .mapToObj(this::line)
                .toArray(Line[]::new);
    }

    private Line line(int index) {
        Rule rule = rules.get(index);
        boolean repeats = index > 0
                && rule.limit
                        .scope()
                        .key()
                        .equals(rules.get(index - 1).limit.scope().key());
        return new Line(rule, repeats ? null : rule.soleKey, rule.flatTerms());
    }

    /** A request's chain, or null if no limit applies. */
    @Nullable
    Entry entries(Facts facts, long cost) {
        Entry first = null;
        for (Rule rule : rules) {
            first = rule.prepend(facts, cost, first);
        }
        return first;
    }

    /** The same chain at the limits' own costs, if the rules are plain and the caller has all their keys; else null. */
    @Nullable
    Entry plainEntries(Facts facts) {
        Line[] all = lines;
        // The first is apart, so that a sole limit does not pay for setting up a loop.
        Object key = all.length == 0 ? null : all[0].keyOf(facts);
        if (key == null) {
            return null;
        }
        Entry first = all[0].prepend(facts, key, null);
        for (int i = 1; i < all.length; i++) {
            Line line = all[i];
            if (line.key != null && (key = line.keyOf(facts)) == null) {
                return null;
            }
            first = line.prepend(facts, key, first);
        }
        return first;
    }

    /** If all of an admitted plain chain is routine, its enforced entry with the fewest units left; else null. */
    static @Nullable Entry tightestIfRoutine(Entry first) {
        Entry tightest = null;
        long fewest = Long.MAX_VALUE;
        for (Entry entry = first; entry != null; entry = entry.next()) {
            if (!entry.isRoutine()) {
                return null;
            }
            long remaining = entry.room() - entry.terms().cost();
            if (remaining < fewest && entry.terms().role() == Terms.Role.ENFORCED) {
                fewest = remaining;
                tightest = entry;
            }
        }
        return tightest;
    }
}
