package dev.cupo.store.spi;

import dev.cupo.ledger.Entry;

/** Names one ledger of a store: the id of its meter, and its key. */
public record LedgerId(String meter, Object key) {

    public static LedgerId of(Entry entry) {
        return new LedgerId(entry.terms().meter().id(), entry.key());
    }
}
