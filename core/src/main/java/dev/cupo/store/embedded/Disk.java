package dev.cupo.store.embedded;

import dev.cupo.store.StoreException;
import dev.cupo.store.embedded.Item.Name;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The folder and its archives, and what their failures mean: one that cannot be opened or read is an exception, and one
 * that cannot be written is an outage during which all stays in memory.
 */
final class Disk {
    /** A compaction that fails waits this many times as long as it took before it is tried again. */
    private static final int RETRY_FACTOR = 20;

    final Archive ledgers;

    /** Apart, so that writing one through never waits for a flood of counters. */
    final Archive records;

    final Alarm alarm;

    private final Folder folder;
    private final Set<Archive> unwritable = ConcurrentHashMap.newKeySet();
    private volatile boolean compactionFailed;
    private long compactFrom = System.nanoTime();

    /** Opens the folder if a store has used it, and else leaves it alone until there is something to keep. */
    Disk(Path path, long archiveCapacity, Alarm alarm) {
        this.folder = new Folder(path);
        this.alarm = alarm;
        this.ledgers = new Archive(folder, "ledgers", archiveCapacity);
        this.records = new Archive(folder, "records", archiveCapacity);
        if (!folder.isUnused()) {
            try {
                open();
            } catch (StoreException e) {
                close();
                throw e;
            }
        }
    }

    void open() {
        try {
            ledgers.open();
            records.open();
        } catch (IOException e) {
            throw failure("cannot be opened", e);
        }
    }

    @Nullable
    Item get(Archive archive, Name name) {
        try {
            return archive.get(name);
        } catch (IOException e) {
            throw failure("cannot be read", e);
        }
    }

    void scanLedgers(Consumer<Item> visitor) {
        try {
            ledgers.scan(visitor);
        } catch (IOException e) {
            throw failure("cannot be read", e);
        }
    }

    /** Returns whether all that was put is now durable. */
    boolean flush(Archive archive) {
        try {
            archive.flush();
            unwritable.remove(archive);
            return true;
        } catch (IOException e) {
            unwritable.add(archive);
            alarm.raise(failure("cannot be written, so changes wait in memory", e));
            return false;
        }
    }

    /** Flushes a backlog, unless the disk is failing, in which case only the background tries. */
    void catchUp(Archive archive) {
        if (archive.isBacklogged() && !unwritable.contains(archive)) {
            flush(archive);
        }
    }

    /** For one thread only. */
    void compact(long horizon, BooleanSupplier stop) {
        long start = System.nanoTime();
        if (start - compactFrom < 0) {
            return;
        }
        IOException failed = null;
        for (Archive archive : new Archive[] {records, ledgers}) {
            try {
                archive.compact(horizon, stop);
            } catch (IOException e) {
                failed = e;
            }
        }
        compactionFailed = failed != null;
        if (failed != null) {
            compactFrom = start + RETRY_FACTOR * (System.nanoTime() - start);
            alarm.raise(failure("cannot be compacted", failed));
        }
    }

    boolean isFailing() {
        return compactionFailed || !unwritable.isEmpty();
    }

    StoreException failure(String what, IOException cause) {
        // The JDK's own exceptions name the file, and leave the reason to their class.
        String reason = cause instanceof FileSystemException ? cause.toString() : cause.getMessage();
        return new StoreException("The folder " + folder.path() + " " + what + ": " + reason, cause);
    }

    void close() {
        try (folder;
                ledgers;
                records) {
            // Closes each, whichever fails.
        } catch (IOException e) {
            alarm.raise(failure("cannot be closed", e));
        }
    }
}
