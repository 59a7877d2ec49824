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
    private volatile boolean damaged;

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

    /** Whether a cursor has met a block that cannot be read. */
    boolean isDamaged() {
        return damaged;
    }

    /** Fails at a damaged block. */
    Cursor cursor() {
        return new Reader();
    }

    /** Passes over damaged blocks. */
    Cursor soundItems() {
        Reader reader = new Reader();
        return () -> {
            while (true) {
                try {
                    return reader.next();
                } catch (DamageException e) {
                    // It has moved on to the next block.
                }
            }
        };
    }

    private final class Reader implements Cursor {
        private ByteBuffer ahead = ByteBuffer.allocate(0);
        private ByteBuffer items = ahead;
        private int nextBlock;

        @Override
        public @Nullable Item next() throws IOException {
            try {
                if (!items.hasRemaining()) {
                    if (nextBlock == index.blocks()) {
                        return null;
                    }
                    items = frame(block(nextBlock++));
                }
                return Item.read(items, path);
            } catch (DamageException e) {
                damaged = true;
                items.position(items.limit());
                throw e;
            }
        }

        private ByteBuffer block(int block) throws IOException {
            long start = index.startOf(block);
            if (!ahead.hasRemaining()) {
                int end = block;
                while (end < index.blocks() && index.startOf(end) - start < READ_AHEAD) {
                    end++;
                }
                ahead = read(start, index.startOf(end));
            }
            ByteBuffer bytes = ahead.slice(ahead.position(), (int) (index.startOf(block + 1) - start));
            ahead.position(ahead.position() + bytes.limit());
            return bytes;
        }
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
