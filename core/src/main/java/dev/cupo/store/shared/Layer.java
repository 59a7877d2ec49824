package dev.cupo.store.shared;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Store;
import java.util.Set;
import java.util.function.Consumer;

/** A store that passes on to another whatever it does not override. */
abstract class Layer implements Store {
    final Store below;

    Layer(Store below) {
        this.below = below;
    }

    @Override
    public Book open(Meter meter) {
        return below.open(meter);
    }

    @Override
    public void retain(Set<String> meters) {
        below.retain(meters);
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        return below.step(first, admissible, now);
    }

    @Override
    public Object partition(Entry entry) {
        return below.partition(entry);
    }

    @Override
    public boolean spansPartitions() {
        return below.spansPartitions();
    }

    @Override
    public boolean isLikelyToRefuse(Entry first, long now) {
        return below.isLikelyToRefuse(first, now);
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        below.amend(amendment, entry, receipt, now);
    }

    @Override
    public void scan(Terms terms, long now, Consumer<KeyUsage> visitor) {
        below.scan(terms, now, visitor);
    }

    @Override
    public Records records() {
        return below.records();
    }

    @Override
    public void close() {
        below.close();
    }
}
