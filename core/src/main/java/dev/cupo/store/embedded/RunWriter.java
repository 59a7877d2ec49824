package dev.cupo.store.embedded;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Lays out a {@link Run}. */
final class RunWriter {
    private static final int SMALLEST_BLOCK = 4 * 1024;
    private static final int BUFFER = 256 * 1024;

    /** Past this, a larger run has larger blocks rather than a larger index. */
    private static final int MOST_BLOCKS = 32 * 1024;

    private final DataOutputStream out;
    private final LongStream.Builder firstHashes = LongStream.builder();
    private final LongStream.Builder ends = LongStream.builder();
    private final LongStream.Builder expiries = LongStream.builder();
    private final List<Item> block = new ArrayList<>();
    private long blockBytes;
    private long end;

    private RunWriter(OutputStream file) {
        this.out = new DataOutputStream(new BufferedOutputStream(file, BUFFER));
    }

    /**
     * Writes the items, and opens the run.
     *
     * @param expectedBytes sizes the blocks; 0 will do for what fits in memory
     */
    static Run write(Path path, Cursor items, long mostItems, long expectedBytes) throws IOException {
        long blockSize = Math.max(SMALLEST_BLOCK, expectedBytes / MOST_BLOCKS);
        Folder.publish(path, file -> new RunWriter(file).write(items, Index.emptyFilter(mostItems), blockSize));
        return new Run(path);
    }

    private void write(Cursor items, long[] filter, long blockSize) throws IOException {
        long count = 0;
        for (Item item = items.next(); item != null; item = items.next()) {
            long hash = item.name().hash();
            if (blockBytes >= blockSize && hash != last().name().hash()) {
                endBlock();
            }
            Index.add(filter, hash);
            block.add(item);
            blockBytes += item.size();
            count++;
        }
        if (!block.isEmpty()) {
            endBlock();
        }
        out.write(new Index(count, array(firstHashes), array(ends), array(expiries), filter).toFrame());
        out.writeLong(end);
        out.flush();
    }

    private void endBlock() throws IOException {
        byte[] frame = Frame.of(block);
        out.write(frame);
        end += frame.length;
        firstHashes.add(block.get(0).name().hash());
        ends.add(end);
        expiries.add(last().expiresAt());
        block.clear();
        blockBytes = 0;
    }

    private Item last() {
        return block.get(block.size() - 1);
    }

    private static long[] array(LongStream.Builder values) {
        return values.build().toArray();
    }
}
