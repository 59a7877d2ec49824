package dev.cupo.jcache;

import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import org.jspecify.annotations.Nullable;

/** A private copy of a stored ledger, which can be written back if nobody else has written since. */
final class Page {
    final String key;
    final Ledger ledger;

    private final Meter meter;
    private final TextCache cache;
    private @Nullable String text;

    Page(TextCaches caches, Meter meter, String key) {
        this.key = key;
        this.meter = meter;
        this.cache = caches.of(meter);
        this.text = cache.get(key);
        this.ledger = Envelope.ledger(text, meter);
    }

    boolean isStored() {
        return text != null;
    }

    /** Returns whether it was written. Slots and capacities are never evicted, so they leave as soon as they are empty. */
    boolean write(long now) {
        String next = !meter.kind().isRate() && ledger.expiresAt() <= now ? null : Envelope.seal(ledger);
        boolean written = cache.swap(key, text, next);
        if (written) {
            text = next;
        }
        return written;
    }
}
