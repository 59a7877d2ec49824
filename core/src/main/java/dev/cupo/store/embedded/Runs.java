package dev.cupo.store.embedded;

import dev.cupo.store.embedded.Item.Name;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one archive, and the merging that keeps them few and rids them of what is stale.
 *
 * <p>A merge of a damaged run would turn a counter that is known to be lost into one that looks empty or old. So that
 * run and the older ones are left as they are, and merging goes on among the newer.
 */
final class Runs implements Closeable {
    private static final Pattern FILE = Pattern.compile("\\d{1,18}-\\d{1,18}-\\d{1,18}\\.run");

    /** A run is merged with the newer ones once they have this many times its bytes. */
    private static final int GROWTH = 6;

    /** Runs count as at least this large, so that small ones do not pile up. */
    private static final long SMALL_RUN = 1024 * 1024;

    /** A run's name: the journals whose items it has, and how often those were merged. */
    private record Span(long from, long to, long merges) {
        static final Comparator<Span> NEWEST_FIRST = Comparator.comparingLong(Span::to)
                .thenComparingLong(Span::merges)
                .reversed();

        static Span of(Path file) {
            String[] parts = file.getFileName().toString().split("[-.]", -1);
            return new Span(Long.parseLong(parts[0]), Long.parseLong(parts[1]), Long.parseLong(parts[2]));
        }

        Path in(Path directory) {
            return directory.resolve(from + "-" + to + "-" + merges + ".run");
        }
    }

    private final Path directory;
    private final AtomicReference<List<Run>> newestFirst = new AtomicReference<>(List.of());

    /** Held to close runs, or to keep them open. */
    private final Lock merging = new ReentrantLock();

    Runs(Path directory) {
        this.directory = directory;
    }

    /** Opens the runs, and returns the number of the last journal that they cover. */
    long open() throws IOException {
        List<Span> spans = Folder.list(directory, FILE).stream()
                .map(Span::of)
                .sorted(Span.NEWEST_FIRST)
                .toList();
        List<Run> opened = new ArrayList<>();
        try {
            long covered = Long.MAX_VALUE;
            for (Span span : spans) {
                if (span.to < covered) {
                    opened.add(new Run(span.in(directory)));
                    covered = span.from;
                } else {
                    // The process died between a merge and the removal of its inputs.
                    Files.delete(span.in(directory));
                }
            }
        } catch (IOException e) {
            close(opened);
            throw e;
        }
        close(replace(current(), opened));
        return spans.isEmpty() ? 0 : spans.get(0).to;
    }

    @SuppressWarnings("NullAway") // It never holds null.
    private List<Run> current() {
        return newestFirst.get();
    }

    /** Adds the newest run, with the items of the journals up to this one. */
    void add(Collection<Item> items, long lastJournal) throws IOException {
        List<Run> runs = current();
        long from = runs.isEmpty() ? 1 : Span.of(runs.get(0).path()).to + 1;
        Path path = new Span(from, lastJournal, 0).in(directory);
        replace(List.of(), List.of(RunWriter.write(path, Cursor.sorting(items), items.size(), 0)));
    }

    private List<Run> replace(List<Run> leaving, List<Run> coming) {
        newestFirst.updateAndGet(runs -> Stream.concat(runs.stream(), coming.stream())
                .filter(run -> !leaving.contains(run))
                .sorted(Comparator.comparing(run -> Span.of(run.path()), Span.NEWEST_FIRST))
                .toList());
        return leaving;
    }

    @Nullable
    Item find(Name name) throws IOException {
        List<Run> runs = current();
        try {
            for (Run run : runs) {
                Item item = run.find(name);
                if (item != null) {
                    return item;
                }
            }
            return null;
        } catch (IOException e) {
            if (current().containsAll(runs)) {
                throw e;
            }
            return find(name); // A merge closed the run under this thread.
        }
    }

    /** Visits the newest item of each name, among these and what can be read of the runs. */
    void scan(Collection<Item> newer, Consumer<Item> visitor) throws IOException {
        merging.lock();
        try {
            Cursor items = Cursor.merging(List.of(Cursor.sorting(newer), merged(current(), Run::soundItems)));
            for (Item item = items.next(); item != null; item = items.next()) {
                visitor.accept(item);
            }
        } finally {
            merging.unlock();
        }
    }

    private static Cursor merged(List<Run> runs, Function<Run, Cursor> reading) throws IOException {
        return Cursor.merging(runs.stream().map(reading).toList());
    }

    long liveBytes(long time) {
        return sum(current(), index -> index.liveBytes(time));
    }

    private static long sum(List<Run> runs, ToLongFunction<Index> figure) {
        return runs.stream().map(Run::index).mapToLong(figure).sum();
    }

    /** Does all merges that are due, leaving out what expired by the horizon, unless it is told to stop. */
    void compact(long horizon, BooleanSupplier stop) throws IOException {
        merging.lock();
        try {
            while (!stop.getAsBoolean()) {
                List<Run> runs = current();
                List<Run> sound =
                        runs.stream().takeWhile(run -> !run.isDamaged()).toList();
                int due = due(sound, horizon);
                // Alone above a damaged run, what has expired in a run may all have to stay.
                if (due == 0 || (due == 1 && runs.size() > 1)) {
                    return;
                }
                merge(runs.subList(0, due), runs.subList(due, runs.size()), horizon, stop);
            }
        } catch (CancellationException e) {
            // The inputs are whole, and will be merged after the next start.
        } finally {
            merging.unlock();
        }
    }

    /** How many of the newest runs should become one. */
    private static int due(List<Run> runs, long horizon) {
        if (2 * sum(runs, index -> index.liveBytes(horizon)) < sum(runs, Index::bytes)) {
            return runs.size();
        }
        int due = 0;
        long newer = 0;
        for (int i = 0; i < runs.size(); i++) {
            long bytes = Math.max(SMALL_RUN, runs.get(i).index().bytes());
            due = newer >= GROWTH * bytes ? i + 1 : due;
            newer += bytes;
        }
        return due;
    }

    private void merge(List<Run> inputs, List<Run> older, long horizon, BooleanSupplier stop) throws IOException {
        long needed = sum(inputs, index -> index.liveBytes(horizon));
        if (Files.getFileStore(directory).getUsableSpace() < needed) {
            throw new IOException("the disk lacks the " + needed + " free bytes that compaction needs");
        }
        Cursor all = merged(inputs, Run::cursor);
        Cursor live = () -> {
            Item item;
            do {
                if (stop.getAsBoolean()) {
                    throw new CancellationException();
                }
                item = all.next();
            } while (item != null && item.expiresAt() <= horizon && !mayHide(item, older));
            return item;
        };
        List<Span> spans = inputs.stream().map(run -> Span.of(run.path())).toList();
        long merges = spans.stream().mapToLong(Span::merges).max().orElseThrow() + 1;
        Path path = new Span(spans.get(spans.size() - 1).from, spans.get(0).to, merges).in(directory);
        Run output = RunWriter.write(path, live, sum(inputs, Index::items), sum(inputs, Index::bytes));
        close(replace(inputs, List.of(output)));
        for (Run input : inputs) {
            Files.delete(input.path());
        }
    }

    /** An item that has expired may hide an older one that has not. */
    private static boolean mayHide(Item item, List<Run> older) {
        return older.stream().anyMatch(run -> run.index().blockOf(item.name().hash()) >= 0);
    }

    private static void close(List<Run> runs) throws IOException {
        for (Run run : runs) {
            run.close();
        }
    }

    @Override
    public void close() throws IOException {
        merging.lock();
        try {
            close(current());
        } finally {
            merging.unlock();
        }
    }
}
