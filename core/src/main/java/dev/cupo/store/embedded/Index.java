package dev.cupo.store.embedded;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The part of a {@link Run} that is kept in memory.
 *
 * @param firstHashes of each block
 * @param ends the offset at which each block ends
 * @param expiries of each block's last item: a sample, fair by bytes, of when the run's content expires
 * @param filter a Bloom filter that keeps all the bits of a name in one word
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
record Index(long items, long[] firstHashes, long[] ends, long[] expiries, long[] filter) {
    private static final int ITEMS_PER_WORD = 4;

    /** Past this, a larger run costs more reads for absent names rather than more heap. */
    private static final int MOST_WORDS = 1 << 19;

    /** A block is read into one array. */
    private static final int LONGEST_BLOCK = Integer.MAX_VALUE - (1 << 20);

    static long[] emptyFilter(long items) {
        return new long[(int) Math.min(items / ITEMS_PER_WORD + 1, MOST_WORDS)];
    }

    static void add(long[] filter, long hash) {
        filter[word(filter, hash)] |= bits(hash);
    }

    private static int word(long[] filter, long hash) {
        return (int) (((hash >>> 32) * filter.length) >>> 32);
    }

    private static long bits(long hash) {
        return (1L << hash) | (1L << (hash >>> 6)) | (1L << (hash >>> 12)) | (1L << (hash >>> 18));
    }

    /** The only block that may have the hash, or -1. */
    int blockOf(long hash) {
        if ((~filter[word(filter, hash)] & bits(hash)) != 0) {
            return -1;
        }
        int found = Arrays.binarySearch(firstHashes, hash);
        return found >= 0 ? found : -found - 2;
    }

    int blocks() {
        return ends.length;
    }

    long startOf(int block) {
        return block == 0 ? 0 : ends[block - 1];
    }

    long bytes() {
        return startOf(blocks());
    }

    /** An estimate of the bytes that have not expired at a time. */
    long liveBytes(long time) {
        long live = 0;
        for (int block = 0; block < blocks(); block++) {
            live += expiries[block] > time ? ends[block] - startOf(block) : 0;
        }
        return live;
    }

    byte[] toFrame() {
        int length = Long.BYTES * (1 + 3 * blocks() + filter.length) + 4 * Integer.BYTES;
        return Frame.of(length, out -> {
            out.putLong(items);
            for (long[] array : new long[][] {firstHashes, ends, expiries, filter}) {
                out.putInt(array.length);
                Arrays.stream(array).forEach(out::putLong);
            }
        });
    }

    /** The index of a file whose blocks take so many bytes. */
    static Index read(ByteBuffer in, Path file, long bytes) throws DamageException {
        try {
            Index index = new Index(in.getLong(), longs(in), longs(in), longs(in), longs(in));
            if (index.describes(bytes)) {
                return index;
            }
        } catch (BufferUnderflowException e) {
            // As damaged as one that contradicts itself.
        }
        throw new DamageException(file);
    }

    private boolean describes(long bytes) {
        return firstHashes.length == blocks()
                && expiries.length == blocks()
                && filter.length > 0
                && bytes() == bytes
                && items >= blocks()
                && items <= bytes
                && IntStream.range(0, blocks())
                        .allMatch(
                                block -> ends[block] > startOf(block) && ends[block] - startOf(block) < LONGEST_BLOCK);
    }

    private static long[] longs(ByteBuffer in) {
        long[] array = new long[Frame.count(in, Long.BYTES)];
        Arrays.setAll(array, i -> in.getLong());
        return array;
    }
}
