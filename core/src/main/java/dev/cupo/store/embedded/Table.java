package dev.cupo.store.embedded;

import dev.cupo.ledger.Book;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** The ledgers of one meter, by key. */
final class Table implements Book {
    private final Meter meter;
    private final ConcurrentHashMap<Object, Ledger> ledgers = new ConcurrentHashMap<>();

    Table(Meter meter) {
        this.meter = meter;
    }

    @Override
    public Meter meter() {
        return meter;
    }

    /** The key's ledger, locked. */
    Ledger lock(Object key) {
        Ledger ledger = ledgers.get(key);
        while (ledger == null || !ledger.lock()) {
            ledger = ledgers.computeIfAbsent(key, absent -> Ledger.local(meter));
        }
        return ledger;
    }

    void forEach(BiConsumer<Object, Ledger> visitor) {
        ledgers.forEach(visitor);
    }
}
