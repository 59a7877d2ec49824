package dev.cupo.store.embedded;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The unit of every write: a checksum, a length and the content. It is read whole or not at all. */
final class Frame {
    private static final int HEADER = 2 * Integer.BYTES;

    private Frame() {}

    static byte[] of(List<Item> items) {
        return of(items.stream().mapToInt(Item::size).sum(), out -> items.forEach(item -> item.write(out)));
    }

    static byte[] of(int length, Consumer<ByteBuffer> content) {
        ByteBuffer frame = ByteBuffer.allocate(HEADER + length).putInt(0).putInt(length);
        content.accept(frame);
        return frame.putInt(0, checksum(frame, 0, length)).array();
    }

    /** The content of the next frame, which is then consumed; null if there is none, or it is torn or damaged. */
    static @Nullable ByteBuffer next(ByteBuffer in) {
        int start = in.position();
        int length = in.remaining() < HEADER ? -1 : in.getInt(start + Integer.BYTES);
        if (length < 0 || length > in.remaining() - HEADER || in.getInt(start) != checksum(in, start, length)) {
            return null;
        }
        in.position(start + HEADER + length);
        return in.slice(start + HEADER, length);
    }

    /** Reads how many elements of this size follow in a frame's content, and underflows before any is allocated. */
    static int count(ByteBuffer content, int size) {
        int count = content.getInt();
        if (count < 0 || count > content.remaining() / size) {
            throw new BufferUnderflowException();
        }
        return count;
    }

    /** It covers the length too, so that a stretch of zeros is no frame. */
    private static int checksum(ByteBuffer buffer, int start, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(buffer.slice(start + Integer.BYTES, Integer.BYTES + length));
        return (int) checksum.getValue();
    }
}
