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

/** A private reading of a stored ledger, which can be written back if nobody else has written since. */
final class Page {
    /** The entries that have changed the ledger. */
    final List<Entry> changes = new ArrayList<>(1);

    /** Whether the text is what this server remembers, which only a write can prove. */
    final boolean presumed;

    private final Visit visit;
    private final Pool pool;
    private final Copies copies;
    private final Meter meter;
    private final String key;
    private final Supplier<@Nullable String> text;
    private @Nullable Ledger ledger;

    /** What the ledger was read from, or was last written as. */
    private @Nullable String latest;

    private boolean spent;

    /** Starts to read the key, unless there is a text to presume. */
    Page(Visit visit, Pool pool, Copies copies, Meter meter, String key, @Nullable String presumption) {
        this.visit = visit;
        this.pool = pool;
        this.copies = copies;
        this.meter = meter;
        this.key = key;
        this.presumed = presumption != null;
        this.text = presumed ? () -> presumption : visit.expect(pool.main().get(key));
    }

    Ledger ledger() {
        if (ledger == null) {
            TextCache spentOnes = pool.spent();
            latest = text.get();
            if (latest == null && spentOnes != null) {
                latest = visit.await(spentOnes.get(key));
            }
            ledger = Envelope.ledger(latest, meter);
        }
        return ledger;
    }

    void post(Entry entry, long now) {
        if (ledger().post(entry, now)) {
            changes.add(entry);
        }
        spent = Flood.mustSpare(entry, ledger(), now);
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

    /** Of a ledger that has been asked for. */
    boolean isStored() {
        return latest != null;
    }

    /** Whether it is of a long rate, and the cache lacked it when it was read. */
    boolean isNewAndLong() {
        return text.get() == null && TextCaches.isLong(meter);
    }

    /** Starts to write, and returns the way to learn whether it was written. */
    BooleanSupplier write(long now) {
        String expected = text.get();
        // Slots and capacities are never evicted, so they leave as soon as they are empty.
        String next = !meter.kind().isRate() && ledger().expiresAt() <= now ? null : Envelope.seal(ledger());
        Supplier<Boolean> reply = visit.expect(pool.main().swap(key, expected, next));
        return () -> {
            boolean written = reply.get();
            if (written) {
                latest = next;
                copies.replaced(key, expected, next);
            } else {
                copies.doubt(key);
            }
            return written;
        };
    }

    /** Copies the ledger of a caller who must stay refused to where no flood reaches. Most refusals only read. */
    void spareIfSpent() {
        TextCache spentOnes = pool.spent();
        String text = latest;
        if (spent && spentOnes != null && text != null) {
            String copy = visit.await(spentOnes.get(key));
            if (!text.equals(copy)) {
                // If it is lost, another server has made a copy that is about as new.
                visit.await(spentOnes.swap(key, copy, text));
            }
        }
    }

    /** After an amendment: a copy must not bring back what was given back or forgiven. */
    void reviewCopy(long now) {
        TextCache spentOnes = pool.spent();
        if (spentOnes != null) {
            String copy = visit.await(spentOnes.get(key));
            if (copy != null) {
                visit.await(spentOnes.swap(key, copy, ledger().heldUntil() > now ? latest : null));
            }
        }
    }
}
