package dev.cupo.store.embedded;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Book;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.store.KeyUsage;
import dev.cupo.store.StoreException;
import dev.cupo.store.embedded.Attempt.Outcome;
import dev.cupo.store.spi.Background;
import dev.cupo.store.spi.Records;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Ledgers in this process. Each meter has a {@link Table} in memory, which the {@link Evictor} keeps within bounds, and,
 * if there is a folder, a {@link Shelf} on which what lasts is saved in the background.
 */
public final class EmbeddedStore implements Store {
    /** Short enough that a change is on disk within a second, even if it just misses a slow round. */
    private static final Duration SAVE_PAUSE = Duration.ofMillis(400);

    private static final Duration SWEEP_PAUSE = Duration.ofSeconds(1);
    private static final Duration COMPACT_PAUSE = Duration.ofMillis(500);

    private final StoreContext context;
    private final Map<String, Table> tables = new ConcurrentHashMap<>();
    private final Stripes loading = new Stripes();
    private final Lock saving = new ReentrantLock();
    private final Alarm alarm;
    private final Budget budget;
    private final Evictor evictor;
    private final Overflow overflow;
    private final Loader loader;
    private final @Nullable Disk disk;
    private final EmbeddedRecords records;
    private volatile boolean closed;

    /**
     * Opens the store.
     *
     * @throws StoreException if its folder has been used before, and cannot be opened
     */
    public EmbeddedStore(StoreContext context) {
        this(context, Bounds.ofThisHeap(context.options().maxKeys() != null));
    }

    EmbeddedStore(StoreContext context, Bounds bounds) {
        Path directory = context.options().directory();
        long maxKeys = Objects.requireNonNullElse(context.options().maxKeys(), Long.MAX_VALUE);
        this.context = context;
        this.alarm = new Alarm(context.health());
        this.budget = new Budget(bounds.ledgers());
        this.evictor = new Evictor(tables.values(), budget, maxKeys);
        this.overflow = new Overflow(bounds.ledgers() / 8, maxKeys);
        this.loader = new Loader(loading, evictor, overflow, alarm);
        this.disk = directory == null ? null : new Disk(directory, bounds.backlog(), alarm);
        this.records = new EmbeddedRecords(disk, alarm, bounds.recordsInHeap(), bounds.recordsOnDisk());
        Background background = context.background();
        background.every(SWEEP_PAUSE, "sweep", this::sweep);
        if (disk != null) {
            background.every(SAVE_PAUSE, "save", this::save);
            background.every(COMPACT_PAUSE, "compact", this::compact);
        }
    }

    @Override
    public Book open(Meter meter) {
        if (disk != null && meter.hasAnythingLasting()) {
            disk.open();
        }
        if (!tables.containsKey(meter.id())) {
            Shelf shelf = disk == null ? null : new Shelf(meter, disk, context.secrets());
            tables.putIfAbsent(meter.id(), new Table(meter, shelf, budget, loading));
        }
        Table table = Objects.requireNonNull(tables.get(meter.id()));
        table.dropped = false;
        return table;
    }

    /** A dropped table is emptied but stays, so that a meter never has two while an old request holds one. */
    @Override
    public void retain(Set<String> meters) {
        tables.forEach((id, table) -> table.dropped = !meters.contains(id));
    }

    @Override
    public boolean isWhole() {
        return true;
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public boolean step(Entry first, boolean admissible, long now) {
        Outcome outcome = Attempt.of(first, admissible, List.of(), now);
        if (outcome == Outcome.UNREADY) {
            return loadAndStep(first, admissible, now);
        }
        if (budget.needsAttention()) {
            // Logs have grown. To wait for the disk here is the last resort, when they outgrow its pace.
            makeRoom(Table.of(first.terms()), first, budget.isExhausted(), now);
        }
        return outcome != Outcome.REFUSED;
    }

    /** Room is made only after a step has succeeded, so a thread that must try again has lost to one that did. */
    private boolean loadAndStep(Entry first, boolean admissible, long now) {
        List<Entry> unavailable = new ArrayList<>();
        Outcome outcome;
        do {
            for (Entry entry = first; entry != null; entry = entry.next()) {
                if (!unavailable.contains(entry) && !loader.load(entry, now)) {
                    unavailable.add(entry);
                }
            }
            Kinship.arrange(first);
            outcome = Attempt.of(first, admissible, unavailable, now);
        } while (outcome == Outcome.UNREADY);
        for (Entry entry = first; entry != null; entry = entry.next()) {
            makeRoom(Table.of(entry.terms()), entry, true, now);
            if (Table.of(entry.terms()).isStandIn()) {
                entry.markUnchecked();
            }
        }
        return outcome != Outcome.REFUSED;
    }

    private void makeRoom(Table table, Entry served, boolean mayWait, long now) {
        if (table.isStandIn()) {
            overflow.makeRoom(table, served.key(), now);
        } else if (evictor.isCrowded(table)) {
            if (mayWait && disk != null) {
                disk.catchUp(disk.ledgers);
            }
            evictor.makeRoom(table, served.key(), now);
        } else if (budget.needsAttention()) {
            budget.attend();
        }
    }

    @Override
    public void amend(Amendment amendment, Entry entry, long receipt, long now) {
        Terms terms = entry.terms();
        Table table = Table.of(terms).home;
        Ledger ledger = table.lock(entry.key());
        boolean absent = ledger == null;
        while (ledger == null) {
            table = loader.load(amendment, entry, now);
            ledger = table.lock(entry.key());
        }
        try {
            ledger.amend(amendment, terms, receipt, now);
            if (amendment == Amendment.RESET) {
                table.countReset();
            }
            boolean matters = ledger.isOnDisk() || ledger.heldUntil() > now;
            table.touched(entry.key(), ledger, Rank.BY_USAGE, matters, now);
        } finally {
            ledger.unlock();
        }
        if (absent) {
            makeRoom(table, entry, true, now);
        }
    }

    @Override
    public void scan(Terms terms, long now, Consumer<KeyUsage> visitor) {
        new Census(terms, context.secrets(), now, visitor).take();
    }

    @Override
    public Records records() {
        return records;
    }

    void sweep() {
        if (!closed) {
            long now = context.clock().millis();
            tables.values().forEach(table -> evictor.sweep(table, now));
            overflow.sweep(now);
            records.sweep(now);
            alarm.review(budget.isExhausted() || records.isFull() || (disk != null && disk.isFailing()));
        }
    }

    void save() {
        saving.lock();
        try {
            if (!closed && disk != null) {
                tables.values().forEach(Table::save);
                disk.flush(disk.ledgers);
                disk.flush(disk.records);
            }
        } finally {
            saving.unlock();
        }
    }

    void compact() {
        if (disk != null) {
            disk.compact(context.clock().millis() - Evictor.GRACE, context.background()::isClosed);
        }
    }

    @Override
    public void close() {
        saving.lock();
        try {
            save();
        } finally {
            closed = true;
            saving.unlock();
            if (disk != null) {
                disk.close();
            }
        }
    }
}
