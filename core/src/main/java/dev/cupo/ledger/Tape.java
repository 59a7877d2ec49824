package dev.cupo.ledger;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * A double-ended queue of holds, in one to three bytes for the usual hold.
 *
 * <p>A hold is its units, left out if they are 1, and then its gap. Each number is doubled, made odd if it is units, and
 * written in groups of seven bits, the lowest first, with the eighth bit set in all but the last. So the tape can be read
 * from either end.
 */
final class Tape {
    /** Some units, and how many milliseconds after them the next hold returns. */
    record Hold(long units, long gap) {}

    /** The heap of this object and of its array's header. */
    private static final int OVERHEAD = 24 + 16;

    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes;
    private int start;
    private int end;

    Tape() {
        this(withRoomFor(2 * Long.BYTES), 0, 0);
    }

    private Tape(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
    }

    /** The same holds, to search by removing them. */
    Tape view() {
        return new Tape(bytes, start, end);
    }

    boolean isEmpty() {
        return start == end;
    }

    /** The bytes of heap that it takes. */
    int weight() {
        return OVERHEAD + bytes.length;
    }

    /** The first part of a hold, as a code: up to eight bytes in a number, the first lowest and the last not 0. */
    static long encodeUnits(long units) {
        return units == 1 ? 0 : encode(2 * units + 1);
    }

    /** Its second part. */
    static long encodeGap(long gap) {
        return encode(2 * gap);
    }

    private static long encode(long number) {
        long code = 0;
        int shift = 0;
        for (; number > 0x7f; number >>>= 7, shift += Byte.SIZE) {
            code |= ((number & 0x7f) | 0x80) << shift;
        }
        return code | (number << shift);
    }

    /** The length of a code, in whole bytes' bits. */
    static int bits(long code) {
        return (Long.SIZE + 7 - Long.numberOfLeadingZeros(code)) & -Byte.SIZE;
    }

    /** Adds three codes, of which any may be empty, that together make whole holds. */
    void add(long first, long second, long third) {
        int needed = (bits(first) + bits(second) + Long.SIZE) / Byte.SIZE;
        if (end + needed > bytes.length) {
            rewind(needed);
        }
        append(first);
        append(second);
        append(third);
    }

    private void append(long code) {
        LONG.set(bytes, end, code);
        end += bits(code) / Byte.SIZE;
    }

    private void rewind(int needed) {
        // With half as much again to spare, so that copying costs each hold little.
        byte[] fresh = withRoomFor((end - start) * 3 / 2 + needed);
        System.arraycopy(bytes, start, fresh, 0, end - start);
        bytes = fresh;
        end -= start;
        start = 0;
    }

    /** Rounded up to a power of two in weight. */
    private static byte[] withRoomFor(int length) {
        return new byte[2 * Integer.highestOneBit(OVERHEAD + length - 1) - OVERHEAD];
    }

    Hold removeFirst() {
        long number = removeFirstNumber();
        boolean hasUnits = isUnits(number);
        return new Hold(hasUnits ? number / 2 : 1, (hasUnits ? removeFirstNumber() : number) / 2);
    }

    private long removeFirstNumber() {
        long number = 0;
        for (int shift = 0; start < end; shift += 7) {
            byte group = bytes[start++];
            number |= (group & 0x7fL) << shift;
            if (group >= 0) {
                break;
            }
        }
        return number;
    }

    Hold removeLast() {
        long gap = removeLastNumber() / 2;
        int beforeGap = end;
        long number = isEmpty() ? 0 : removeLastNumber();
        if (!isUnits(number)) {
            end = beforeGap;
        }
        return new Hold(isUnits(number) ? number / 2 : 1, gap);
    }

    private long removeLastNumber() {
        long number = bytes[--end];
        while (start < end && bytes[end - 1] < 0) {
            number = number << 7 | (bytes[--end] & 0x7f);
        }
        return number;
    }

    private static boolean isUnits(long number) {
        return (number & 1) == 1;
    }

    void write(DataOutput out) throws IOException {
        out.writeShort(end - start);
        out.write(bytes, start, end - start);
    }

    /** Any bytes read from the front as some holds, which the caller must check. */
    static Tape read(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readUnsignedShort()];
        in.readFully(bytes);
        return new Tape(bytes, 0, bytes.length);
    }
}
