package dev.cupo;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Keys;
import dev.cupo.ledger.Terms;
import java.util.concurrent.atomic.LongAdder;

/** The counters behind one limit's {@link Statistics}. They outlive a reload. */
final class Tally {
    private final LongAdder allowed = new LongAdder();
    private final LongAdder refused = new LongAdder();
    private final LongAdder shadowRefused = new LongAdder();
    private final LongAdder unchecked = new LongAdder();
    private final LongAdder nearLimit = new LongAdder();
    private final LongAdder byAddress = new LongAdder();

    void count(Entry entry, boolean admitted) {
        Terms terms = entry.terms();
        if (!entry.passes()) {
            (entry.refuses() ? refused : shadowRefused).increment();
        } else if (admitted) {
            allowed.increment();
            if (entry.remaining() < terms.depth() / 10.0) {
                nearLimit.increment();
            }
        }
        if (terms.unchecked()) {
            unchecked.increment();
        }
        if (Keys.isAddress(entry.key())) {
            byAddress.increment();
        }
    }

    Statistics snapshot(long evicted) {
        return new Statistics(
                allowed.sum(),
                refused.sum(),
                shadowRefused.sum(),
                unchecked.sum(),
                nearLimit.sum(),
                byAddress.sum(),
                evicted);
    }
}
