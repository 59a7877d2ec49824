package dev.cupo.cli;

import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;

/** Access logs as one, merged by time: they may be those of several servers, and given in any order. */
final class Logs implements Closeable {
    private static final int LINES_BETWEEN_PROGRESS = 1_000_000;
    private static final int UNREADABLE_LINES_NAMED = 5;

    /** Servers stamp a request when it begins and write it when it ends, so a log is always a little out of order. */
    private static final Duration USUAL_DISORDER = Duration.ofMinutes(5);

    record Log(Path file, Lines lines, LogParser parser) {}

    /** An entry, and where it stands. */
    record Line(Log log, long number, LogEntry entry) {
        String place() {
            return log.file + ":" + number;
        }
    }

    private final PrintWriter progress;
    private final List<Log> open = new ArrayList<>();

    /** The next entry of each log. */
    private final Queue<Line> upcoming = new PriorityQueue<>(Comparator.comparingLong(line -> line.entry.time()));

    private final List<String> firstUnreadable = new ArrayList<>();
    private String firstStepBack = "";
    private long lines;
    private long unreadable;

    Logs(PrintWriter progress) {
        this.progress = progress;
    }

    void read(List<Path> files, Consumer<Line> reader) throws IOException {
        for (Path file : files) {
            Log log = new Log(file, Lines.of(file), new LogParser());
            open.add(log);
            advance(log, 0);
        }
        long previous = 0;
        for (Line line = upcoming.poll(); line != null; line = upcoming.poll()) {
            if (line.entry.time() < previous - USUAL_DISORDER.toMillis() && firstStepBack.isEmpty()) {
                firstStepBack = line.place();
            }
            previous = line.entry.time();
            reader.accept(line);
            advance(line.log, line.number);
        }
    }

    private void advance(Log log, long after) throws IOException {
        long number = after;
        for (String text = log.lines.next(); text != null; text = log.lines.next()) {
            number++;
            if (text.isEmpty()) {
                continue;
            }
            if (++lines % LINES_BETWEEN_PROGRESS == 0) {
                progress.println(Wording.number(lines) + " lines...");
            }
            LogEntry entry = log.parser.parse(text);
            if (entry != null) {
                upcoming.add(new Line(log, number, entry));
                return;
            }
            if (unreadable++ < UNREADABLE_LINES_NAMED) {
                firstUnreadable.add(log.file + ":" + number);
            }
        }
    }

    boolean wereUnreadable() {
        return lines > 0 && unreadable == lines;
    }

    void print(PrintWriter out) {
        out.println(Wording.count(lines, "line") + ", of which " + Wording.number(unreadable) + " could not be read"
                + (unreadable == 0 ? "" : ", starting with " + String.join(", ", firstUnreadable)));
        if (!firstStepBack.isEmpty()) {
            out.println("Time goes back at " + firstStepBack
                    + ", so the figures are too high. If logs were joined, give each as a file of its own");
        }
    }

    @Override
    public void close() throws IOException {
        for (Log log : open) {
            log.lines.close();
        }
    }
}
