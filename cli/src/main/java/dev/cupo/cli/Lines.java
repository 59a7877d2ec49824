package dev.cupo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The lines of a log. One that is too long comes cut, so that a file with no line ends cannot fill the heap. */
final class Lines implements Closeable {
    private static final int LONGEST = 1 << 16;

    private final Path file;
    private final InputStream in;
    private final byte[] buffer = new byte[2 * LONGEST];
    private int start;
    private int end;
    private boolean afterReturn;

    private Lines(Path file, InputStream in) {
        this.file = file;
        this.in = in;
    }

    static Lines of(Path file) throws IOException {
        InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file);
        try {
            return new Lines(
                    file,
                    file.toString().toLowerCase(Locale.ROOT).endsWith(".gz") ? new GZIPInputStream(in, LONGEST) : in);
        } catch (IOException e) {
            in.close();
            throw unreadable(file, e);
        }
    }

    private static IOException unreadable(Path file, IOException cause) {
        boolean unzipping = cause instanceof ZipException || cause instanceof EOFException;
        return new IOException(
                file + (unzipping ? " is not a whole gzip file: " : " cannot be read: ") + cause.getMessage(), cause);
    }

    /** The next line, stripped, or null at the end. */
    @Nullable
    String next() throws IOException {
        int position = start;
        while (true) {
            for (; position < end; position++) {
                byte next = buffer[position];
                if (next == '\n' && afterReturn && position == start) {
                    afterReturn = false;
                    start++;
                } else if (next == '\n' || next == '\r') {
                    afterReturn = next == '\r';
                    return take(position, position + 1);
                }
            }
            int kept = Math.min(end - start, LONGEST);
            System.arraycopy(buffer, start, buffer, 0, kept);
            int read = fill(kept);
            start = 0;
            position = kept;
            end = kept + Math.max(0, read);
            if (read < 0) {
                return kept == 0 ? null : take(kept, kept);
            }
        }
    }

    private int fill(int from) throws IOException {
        try {
            return in.read(buffer, from, buffer.length - from);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private String take(int lineEnd, int nextStart) {
        String line = new String(buffer, start, Math.min(lineEnd - start, LONGEST), UTF_8);
        start = nextStart;
        return line.replace("\uFEFF", "").strip();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
