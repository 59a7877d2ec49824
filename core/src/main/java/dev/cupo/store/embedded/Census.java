package dev.cupo.store.embedded;

import dev.cupo.ledger.Kind;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Terms;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.Secrets;
import java.time.Duration;
import java.util.HashSet;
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
            KeyUsage usage = usage(storedKey, ledger);
            ledger.unlock();
            if (!leftToDisk && (shelf == null || newerInMemory.add(storedKey))) {
                report(usage);
            }
        });
        if (shelf != null) {
            shelf.scan(terms, (storedKey, ledger) -> {
                if (!newerInMemory.contains(storedKey)) {
                    report(usage(storedKey, ledger));
                }
            });
        }
    }

    private KeyUsage usage(String storedKey, Ledger ledger) {
        return new KeyUsage(
                storedKey, ledger.usage(terms, now), Duration.ofMillis(Math.max(0, ledger.bannedUntil() - now)));
    }

    private void report(KeyUsage usage) {
        if (usage.used() > 0 || !usage.ban().isZero()) {
            visitor.accept(usage);
        }
    }
}
