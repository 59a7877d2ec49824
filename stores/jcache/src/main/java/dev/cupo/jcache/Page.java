package dev.cupo.jcache;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import dev.cupo.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A private copy of a stored ledger, which can be written back if nobody else has written since. */
final class Page {
    /** The entries that have changed the ledger. */
    final List<Entry> changes = new ArrayList<>(1);

    /** Whether the text is what this server remembers, which only a write can prove. */
    final boolean presumed;

    private final Visit visit;
    private final TextCache cache;
    private final Copies copies;
    private final Meter meter;
    private final String key;
    private final Supplier<@Nullable String> text;
    private @Nullable Ledger ledger;

    /** Starts to read the key, unless there is a text to presume. */
    Page(Visit visit, TextCache cache, Copies copies, Meter meter, String key, @Nullable String presumption) {
        this.visit = visit;
        this.cache = cache;
        this.copies = copies;
        this.meter = meter;
        this.key = key;
        this.presumed = presumption != null;
        this.text = presumed ? () -> presumption : visit.expect(cache.get(key));
    }

    Ledger ledger() {
        if (ledger == null) {
            ledger = Envelope.ledger(text.get(), meter);
        }
        return ledger;
    }

    /** Takes an empty ledger for one that cannot be read. */
    void discardIfUnreadable() {
        try {
            ledger();
        } catch (StoreException e) {
            if (e.isOutage()) {
                throw e;
            }
            ledger = Ledger.shared(meter);
        }
    }

    boolean isStored() {
        return text.get() != null;
    }

    /** Starts to write, and returns the way to learn whether it was written. */
    BooleanSupplier write(long now) {
        String expected = text.get();
        // Slots and capacities are never evicted, so they leave as soon as they are empty.
        String next = !meter.kind().isRate() && ledger().expiresAt() <= now ? null : Envelope.seal(ledger());
        Supplier<Boolean> reply = visit.expect(cache.swap(key, expected, next));
        return () -> {
            boolean written = reply.get();
            if (written) {
                copies.replaced(key, expected, next);
            } else {
                copies.doubt(key);
            }
            return written;
        };
    }

    /** Reads the entry for no other reason than that a cache evicts what is least read. */
    void touch() {
        visit.await(cache.get(key));
    }
}
