package dev.cupo.store.embedded;

import dev.cupo.store.embedded.Item.Name;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A file of sorted items that never changes: blocks of items, the {@link Index}, and where that starts. */
final class Run implements Closeable {
    private static final int READ_AHEAD = 64 * 1024;
    private static final int LONGEST_INDEX = 16 * 1024 * 1024;

    private final Path path;

    /** Not a channel, which the interrupt of any one request would close for all. */
    private final RandomAccessFile file;

    private final Lock reading = new ReentrantLock();
    private final Index index;

    Run(Path path) throws IOException {
        this.path = path;
        this.file = new RandomAccessFile(path.toFile(), "r");
        try {
            long end = file.length() - Long.BYTES;
            long start = end < 0 ? -1 : read(end, end + Long.BYTES).getLong();
            if (start < 0 || start > end || end - start > LONGEST_INDEX) {
                throw new DamageException(path);
            }
            this.index = Index.read(frame(read(start, end)), path, start);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    Path path() {
        return path;
    }

    Index index() {
        return index;
    }

    @Nullable
    Item find(Name name) throws IOException {
        int block = index.blockOf(name.hash());
        if (block < 0) {
            return null;
        }
        ByteBuffer items = frame(read(index.startOf(block), index.startOf(block + 1)));
        while (items.hasRemaining()) {
            Item item = Item.read(items, path);
            int order = item.name().compareTo(name);
            if (order >= 0) {
                return order == 0 ? item : null;
            }
        }
        return null;
    }

    Cursor cursor() {
        return new Cursor() {
            private ByteBuffer blocks = ByteBuffer.allocate(0);
            private ByteBuffer items = blocks;
            private int unread;

            @Override
            public @Nullable Item next() throws IOException {
                if (!items.hasRemaining()) {
                    if (!blocks.hasRemaining()) {
                        if (unread == index.blocks()) {
                            return null;
                        }
                        readAhead();
                    }
                    items = frame(blocks);
                }
                return Item.read(items, path);
            }

            private void readAhead() throws IOException {
                long start = index.startOf(unread);
                while (unread < index.blocks() && index.startOf(unread) - start < READ_AHEAD) {
                    unread++;
                }
                blocks = read(start, index.startOf(unread));
            }
        };
    }

    private ByteBuffer read(long start, long end) throws IOException {
        byte[] bytes = new byte[(int) (end - start)];
        reading.lock();
        try {
            file.seek(start);
            file.readFully(bytes);
        } catch (EOFException e) {
            throw new DamageException(path);
        } finally {
            reading.unlock();
        }
        return ByteBuffer.wrap(bytes);
    }

    private ByteBuffer frame(ByteBuffer bytes) throws IOException {
        ByteBuffer content = Frame.next(bytes);
        if (content == null) {
            throw new DamageException(path);
        }
        return content;
    }

    @Override
    public void close() throws IOException {
        reading.lock();
        try {
            file.close();
        } finally {
            reading.unlock();
        }
    }
}
