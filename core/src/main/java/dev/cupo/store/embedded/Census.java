package dev.cupo.store.embedded;

import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.spi.Secrets;
import dev.cupo.store.spi.Store;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Visits each key of a meter once, wherever its latest state is. */
record Census(Terms terms, Secrets secrets, long now, Consumer<KeyUsage> visitor) {

    void take() {
        Table table = Table.of(terms);
        Shelf shelf = table.shelf();
        Set<String> newerInMemory = new HashSet<>();
        table.forEach((key, ledger) -> {
            String storedKey = secrets.storedKey(terms.meter(), key);
            if (!ledger.lock()) {
                return;
            }
            // The disk's copy of a concurrency limit's ledger has no slots.
            boolean leftToDisk =
                    ledger.isOnDisk() && !ledger.isUnsaved() && terms.meter().kind() != Kind.CONCURRENT;
            Optional<KeyUsage> usage = Store.usage(storedKey, ledger, terms, now);
            ledger.unlock();
            if (!leftToDisk && (shelf == null || newerInMemory.add(storedKey))) {
                usage.ifPresent(visitor);
            }
        });
        if (shelf != null) {
            shelf.scan(terms, (storedKey, ledger) -> {
                if (!newerInMemory.contains(storedKey)) {
                    Store.usage(storedKey, ledger, terms, now).ifPresent(visitor);
                }
            });
        }
    }
}
