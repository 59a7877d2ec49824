package dev.cupo;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import java.util.List;
import java.util.function.UnaryOperator;

/** One key's counter in one limit, as an administrator sees it. Each method may throw {@code StoreException}. */
public final class Counter {
    private final Rule rule;

    /** The key's own ledger and any reserve's, detached from the request that named them. */
    private final Entry first;

    Counter(Rule rule, List<Entry> ledgers) {
        if (rule.limit.usedFrom() != null) {
            throw new IllegalArgumentException("The application counts the usage of " + rule.limit.name());
        }
        if (ledgers.isEmpty()) {
            throw rule.unknownCaller();
        }
        this.rule = rule;
        this.first = Evaluator.copy(ledgers, terms -> terms.withCost(1).asPeek());
    }

    /** The key as it is stored, and as {@link Cupo#scan} reports it. */
    public String key() {
        return rule.storedKey(first);
    }

    /** How a request for one unit would stand now. Nothing is taken. */
    public Standing standing() {
        long now = rule.now();
        Entry entry = Evaluator.copy(first.chain(), UnaryOperator.identity());
        Evaluator.decide(entry, now);
        return new Standing(entry, now);
    }

    /** Forgets the usage, and lifts any ban. */
    public void reset() {
        first.chain().forEach(entry -> rule.amend(Amendment.RESET, entry));
    }

    /** Lifts any ban, and keeps the usage. */
    public void pardon() {
        first.chain().forEach(entry -> rule.amend(Amendment.PARDON, entry));
    }
}
