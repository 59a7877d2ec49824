package dev.cupo.store.embedded;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.store.StoreException;
import dev.cupo.store.embedded.Item.Name;
import dev.cupo.store.spi.Secrets;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The ledgers of one meter on disk, and the keys of those that are still to go there. */
final class Shelf {
    /** With some slack, since a busy log rounds up and threads read the clock at different moments. */
    private static final long LASTING = Meter.LASTING + 5_000;

    private final Meter meter;
    private final boolean keepsAll;
    private final Disk disk;
    private final Secrets secrets;
    private final String prefix;

    /** Names an item that says that the meter has ledgers on disk. A meter without it never looks there. */
    private final Name label;

    private volatile boolean inUse;
    private List<Object> unsaved = new ArrayList<>();

    Shelf(Meter meter, Disk disk, Secrets secrets) {
        this.meter = meter;
        this.keepsAll = meter.hasLastingUsage();
        this.disk = disk;
        this.secrets = secrets;
        this.prefix = meter.id() + " ";
        this.label = Name.of(meter.id());
        this.inUse = disk.get(disk.ledgers, label) != null;
    }

    /** Notes that a locked ledger has changed. */
    void changed(Object key, Ledger ledger, long now) {
        if (!ledger.isUnsaved() && (keepsAll || ledger.isOnDisk() || worthKeepingUntil(ledger) - now > LASTING)) {
            ledger.markUnsaved();
            enqueue(key);
        }
    }

    /** Whether a routine step on this locked ledger leaves nothing to note. A deep bucket can come to last by one. */
    boolean ignoresGrants(Ledger ledger) {
        return ledger.isUnsaved() || !(keepsAll || ledger.isOnDisk() || meter.kind() == Kind.SMOOTH);
    }

    private long worthKeepingUntil(Ledger ledger) {
        return meter.kind() == Kind.CONCURRENT ? ledger.bannedUntil() : ledger.heldUntil();
    }

    private synchronized void enqueue(Object key) {
        unsaved.add(key);
    }

    /** The keys that have changed since the last call. Some may have been saved since, on leaving memory. */
    synchronized List<Object> takeUnsaved() {
        List<Object> keys = unsaved;
        unsaved = new ArrayList<>();
        return keys;
    }

    synchronized void putBack(List<Object> keys) {
        unsaved.addAll(keys);
    }

    Name name(Object key) {
        return Name.of(prefix + secrets.storedKey(meter, key));
    }

    /** Hands a locked ledger to the archive, with no I/O. */
    void put(Name name, Ledger ledger) {
        if (!inUse) {
            disk.ledgers.put(new Item(label, Long.MAX_VALUE, new byte[0]));
            inUse = true;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(64);
        try {
            ledger.write(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        disk.ledgers.put(new Item(name, worthKeepingUntil(ledger), bytes.toByteArray()));
        ledger.markSaved();
    }

    boolean isBacklogged() {
        return disk.ledgers.isBacklogged();
    }

    /** Flushes now if the archive takes no more. Returns whether it takes more. */
    boolean clearBacklog() {
        return !isBacklogged() || disk.flush(disk.ledgers);
    }

    /** The key's ledger, if the disk has one. An empty one may stand in for one that is damaged, and will hide it. */
    @Nullable
    Ledger read(Object key, Terms terms, boolean mayStartAfresh) {
        try {
            Item item = inUse ? disk.get(disk.ledgers, name(key)) : null;
            return item == null ? null : ledger(item, terms);
        } catch (StoreException e) {
            if (!mayStartAfresh || !(e.getCause() instanceof DamageException)) {
                throw e;
            }
            disk.alarm.raiseSoon(e);
            Ledger empty = Ledger.local(meter);
            empty.markSaved();
            return empty;
        }
    }

    /** Visits each ledger with its stored key. */
    void scan(Terms terms, BiConsumer<String, Ledger> visitor) {
        if (inUse) {
            disk.scanLedgers(item -> {
                String name = item.name().toString();
                if (name.startsWith(prefix)) {
                    visitor.accept(name.substring(prefix.length()), ledger(item, terms));
                }
            });
        }
    }

    private Ledger ledger(Item item, Terms terms) {
        Ledger ledger = Ledger.local(meter);
        try {
            ledger.read(new DataInputStream(new ByteArrayInputStream(item.value())));
        } catch (IOException e) {
            throw disk.failure("cannot be read", new DamageException(e));
        }
        if (meter.kind() == Kind.CONCURRENT) {
            // It was kept for its ban. Slots never leave memory, so those written here died with their process.
            ledger.amend(Amendment.RELEASE, terms.withCost(Terms.MAX_COST), Entry.NO_RECEIPT, 0);
        }
        ledger.markSaved();
        return ledger;
    }
}
