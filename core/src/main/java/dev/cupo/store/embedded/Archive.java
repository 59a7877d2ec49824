package dev.cupo.store.embedded;

import dev.cupo.store.embedded.Item.Name;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Items on disk, as a log-structured merge tree. A put goes to memory, and a flush appends it to the {@link Journal}.
 * When enough has gathered, it is sealed and becomes a {@link Run}, which makes that journal needless.
 *
 * <p>So every write is sequential however scattered the keys, nothing is overwritten, and a write that fails leaves
 * all as it was, to be tried again. The monitor guards the maps and is never held over I/O.
 */
final class Archive implements Closeable {
    private static final Pattern JOURNAL = Pattern.compile("\\d{1,18}\\.journal");

    /** The heap that an item takes beyond its bytes. */
    private static final int OVERHEAD = 144;

    private final Folder folder;
    private final Path directory;
    private final long capacity;
    private final Runs runs;

    private Map<Name, Item> recent = new HashMap<>();
    private Map<Name, Item> sealed = Map.of();
    private final List<Item> unwritten = new ArrayList<>();

    /** Of all puts since the last seal, those replaced too, so that it bounds the journal as well as the heap. */
    private volatile long weight;

    private final Lock writing = new ReentrantLock(true);
    private final AtomicLong flushesBegun = new AtomicLong();
    private long lastFlushDone;
    private @Nullable Journal journal;
    private long journalNumber;
    private volatile boolean closed;

    /** Touches no file until it is opened or has something to flush. The capacity is in bytes of heap. */
    Archive(Folder folder, String name, long capacity) {
        this.folder = folder;
        this.directory = folder.path().resolve(name);
        this.capacity = capacity;
        this.runs = new Runs(directory);
    }

    void open() throws IOException {
        writing.lock();
        try {
            openedJournal();
        } finally {
            writing.unlock();
        }
    }

    private Journal openedJournal() throws IOException {
        if (closed) {
            throw new IOException("the store is closed");
        }
        if (journal != null) {
            return journal;
        }
        folder.claim(directory);
        journalNumber = runs.open();
        Map<Name, Item> replayed = new HashMap<>();
        for (Path file : journals()) {
            if (number(file) > journalNumber) {
                Journal.replay(file, item -> replayed.put(item.name(), item));
                journalNumber = number(file);
            }
        }
        synchronized (this) {
            sealed = replayed;
        }
        return startJournal();
    }

    private Journal startJournal() {
        journal = new Journal(directory.resolve(++journalNumber + ".journal"));
        return journal;
    }

    private List<Path> journals() throws IOException {
        return Folder.list(directory, JOURNAL).stream()
                .sorted(Comparator.comparingLong(Archive::number))
                .toList();
    }

    private static long number(Path journal) {
        return Long.parseLong(journal.getFileName().toString().replace(".journal", ""));
    }

    /** Never waits for the disk, so callers must hold back while it {@link #isBacklogged}. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the monitor.
    synchronized void put(Item item) {
        recent.put(item.name(), item);
        unwritten.add(item);
        weight += item.size() + OVERHEAD;
    }

    boolean isBacklogged() {
        return weight >= capacity;
    }

    /** The newest item of this name, which may have expired. */
    @Nullable
    Item get(Name name) throws IOException {
        Item item;
        synchronized (this) {
            item = recent.getOrDefault(name, sealed.get(name));
        }
        return item != null ? item : runs.find(name);
    }

    void scan(Consumer<Item> visitor) throws IOException {
        Map<Name, Item> newest;
        synchronized (this) {
            newest = new HashMap<>(sealed);
            newest.putAll(recent);
        }
        runs.scan(newest.values(), visitor);
    }

    /** Makes all earlier puts durable. Threads that flush together share one write. */
    void flush() throws IOException {
        long begunBefore = flushesBegun.get();
        writing.lock();
        try {
            // One that began while this waited has written its puts. Those that came since are not its to wait for.
            if (lastFlushDone <= begunBefore) {
                long number = flushesBegun.incrementAndGet();
                write();
                lastFlushDone = number;
            }
        } finally {
            writing.unlock();
        }
    }

    private void write() throws IOException {
        if (!hasUnwritten()) {
            return;
        }
        Journal current = openedJournal();
        writeSealed();
        List<Item> batch = batchOrSeal();
        if (batch == null) {
            startJournal();
            current.close();
            writeSealed();
        } else if (!batch.isEmpty()) {
            current.append(batch);
            written(batch);
        }
    }

    private synchronized boolean hasUnwritten() {
        return !unwritten.isEmpty() || !sealed.isEmpty();
    }

    /** What the journal lacks; or null, having sealed it with the rest, if it is time for a run. */
    private synchronized @Nullable List<Item> batchOrSeal() {
        if (!isBacklogged()) {
            return List.copyOf(unwritten);
        }
        sealed = recent;
        recent = new HashMap<>();
        unwritten.clear();
        weight = 0;
        return null;
    }

    private synchronized void written(List<Item> batch) {
        unwritten.subList(0, batch.size()).clear();
    }

    /** Only the thread that writes replaces the sealed items, so it reads them freely. */
    private void writeSealed() throws IOException {
        if (sealed.isEmpty()) {
            return;
        }
        runs.add(sealed.values(), journalNumber - 1);
        synchronized (this) {
            sealed = Map.of();
        }
        for (Path file : journals()) {
            Files.delete(file);
        }
    }

    /** Drops what is superseded, or had expired by the horizon, when that is worth a rewrite. */
    void compact(long horizon, BooleanSupplier stop) throws IOException {
        runs.compact(horizon, () -> closed || stop.getAsBoolean());
    }

    /** An estimate of the bytes in runs that have not expired. */
    long liveBytes(long now) {
        return runs.liveBytes(now);
    }

    /** Lets go of the files, without a flush. */
    @Override
    public void close() throws IOException {
        closed = true;
        writing.lock();
        try (runs) {
            if (journal != null) {
                journal.close();
            }
        } finally {
            writing.unlock();
        }
    }
}
