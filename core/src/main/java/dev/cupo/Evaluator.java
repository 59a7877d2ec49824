package dev.cupo;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Terms;
import dev.cupo.ledger.Terms.Charging;
import dev.cupo.store.spi.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Decides a chain of entries, all or nothing: in one step where a store can, and else in several. */
final class Evaluator {
    private record Partition(Store store, Object part) {}

    private Evaluator() {}

    /** Returns whether the request is admitted. */
    static boolean decide(Entry first, long now) {
        Store store = Rule.of(first).store;
        if (!isAllIn(store, first)) {
            return decideInParts(first, now);
        }
        if (isOnePartition(store, first)) {
            return store.step(first, true, now);
        }
        if (store.spansPartitions()) {
            boolean admitted = store.step(first, true, now);
            // With no entry that refuses, the store has only declined the step.
            if (admitted || first.chain().stream().anyMatch(Entry::refuses)) {
                return admitted;
            }
        }
        return decideInParts(first, now);
    }

    private static boolean isAllIn(Store store, Entry first) {
        for (Entry entry = first; entry != null; entry = entry.nextLimit()) {
            Rule rule = Rule.of(entry);
            if (rule.store != store || rule.isUnstored(entry)) {
                return false;
            }
        }
        return true;
    }

    /** The store that takes any request's entries for these rules in one step, if that is known beforehand. */
    static @Nullable Store soleStore(List<Rule> rules) {
        Store store = rules.get(0).store;
        return store.isWhole() && rules.stream().allMatch(rule -> rule.store == store && rule.isAlwaysStored())
                ? store
                : null;
    }

    private static boolean isOnePartition(Store store, Entry first) {
        Entry second = first.nextLimit();
        if (second == null) {
            return true;
        }
        Object partition = store.partition(first);
        for (Entry entry = second; entry != null; entry = entry.nextLimit()) {
            if (!partition.equals(store.partition(entry))) {
                return false;
            }
        }
        return true;
    }

    /**
     * Steps through the parts in turn, and on a refusal gives back what the earlier ones took. Another request may be
     * refused for those units in the meantime, but none is ever admitted over a quota.
     */
    private static boolean decideInParts(Entry first, long now) {
        List<Entry> chain = first.chain();
        if (chain.stream().anyMatch(entry -> entry.key() instanceof Objection && entry.refuses())) {
            chain.forEach(Evaluator::leaveUnjudged);
            return false;
        }
        boolean admitted = true;
        Map<Partition, List<Entry>> parts = new LinkedHashMap<>();
        for (Entry entry = first; entry != null; entry = entry.nextLimit()) {
            Rule rule = Rule.of(entry);
            if (rule.isUnstored(entry)) {
                admitted &= !entry.refuses();
                continue;
            }
            List<Entry> part = parts.computeIfAbsent(
                    new Partition(rule.store, rule.store.partition(entry)), absent -> new ArrayList<>());
            part.add(entry);
            Optional.ofNullable(entry.reserve()).ifPresent(part::add);
        }
        try {
            for (Map.Entry<Partition, List<Entry>> part : refusersFirst(parts, now)) {
                admitted = part.getKey().store.step(link(part.getValue()), admitted, now);
            }
        } finally {
            link(chain);
        }
        if (!admitted) {
            chain.stream()
                    .filter(entry -> entry.terms().charging() == Charging.IF_ADMITTED)
                    .forEach(entry -> giveBack(entry, now));
        }
        return admitted;
    }

    /** In this order, a flood on one spent key does not charge and refund its other limits over and over. */
    private static Deque<Map.Entry<Partition, List<Entry>>> refusersFirst(Map<Partition, List<Entry>> parts, long now) {
        Deque<Map.Entry<Partition, List<Entry>>> ordered = new ArrayDeque<>();
        for (Map.Entry<Partition, List<Entry>> part : parts.entrySet()) {
            if (part.getKey().store.isLikelyToRefuse(link(part.getValue()), now)) {
                ordered.addFirst(part);
            } else {
                ordered.addLast(part);
            }
        }
        return ordered;
    }

    /** A request that is malformed for one limit goes to no store, so the others have nothing to say of it. */
    private static void leaveUnjudged(Entry entry) {
        if (!(entry.key() instanceof Objection)) {
            entry.report(Terms.UNLIMITED, 0, Entry.NO_RECEIPT);
        }
    }

    /** Makes a chain of the entries, of which there is at least one. */
    static Entry link(List<Entry> entries) {
        for (int i = 0; i < entries.size(); i++) {
            entries.get(i).link(i + 1 < entries.size() ? entries.get(i + 1) : null);
        }
        return entries.get(0);
    }

    /** Returns what one entry took at that time, once however often it is called. */
    static void giveBack(Entry entry, long takenAt) {
        long receipt = entry.surrender();
        if (receipt != Entry.NO_RECEIPT) {
            Rule.of(entry).refund(entry, receipt, takenAt);
        }
    }

    /** A chain of copies of the entries, on changed terms. */
    static Entry copy(List<Entry> entries, UnaryOperator<Terms> change) {
        return link(entries.stream()
                .map(entry -> {
                    Entry copy = new Entry(change.apply(entry.terms()), entry.key(), null);
                    copy.report(entry.room(), entry.waitMillis(), Entry.NO_RECEIPT);
                    return copy;
                })
                .toList());
    }
}
