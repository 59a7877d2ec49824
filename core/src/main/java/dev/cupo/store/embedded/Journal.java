package dev.cupo.store.embedded;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file of the latest items in the order of their writing. It is made by its first append. */
final class Journal implements Closeable {
    private static final System.Logger LOG = System.getLogger("dev.cupo");

    private final Path path;
    private @Nullable RandomAccessFile file;

    /** Where the last whole frame ends. What a failed append left beyond it is overwritten by the next. */
    private long end;

    Journal(Path path) {
        this.path = path;
    }

    /** Visits the items up to the last whole frame. */
    static void replay(Path path, Consumer<Item> visitor) throws IOException {
        ByteBuffer bytes;
        try (InputStream in = new FileInputStream(path.toFile())) {
            bytes = ByteBuffer.wrap(in.readAllBytes());
        }
        for (ByteBuffer frame = Frame.next(bytes); frame != null; frame = Frame.next(bytes)) {
            while (frame.hasRemaining()) {
                visitor.accept(Item.read(frame, path));
            }
        }
        if (bytes.hasRemaining()) {
            LOG.log(
                    Level.WARNING,
                    path + " ends in " + bytes.remaining() + " bytes of an unfinished write, which are left out");
        }
    }

    void append(List<Item> items) throws IOException {
        if (file == null) {
            file = Folder.create(path);
            Folder.syncNameOf(path);
        }
        byte[] frame = Frame.of(items);
        file.seek(end);
        file.write(frame);
        file.getFD().sync();
        end += frame.length;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
