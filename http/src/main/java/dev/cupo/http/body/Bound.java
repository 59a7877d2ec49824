package dev.cupo.http.body;

import dev.cupo.errors.Cause;
import dev.cupo.errors.Refusal;
import dev.cupo.policy.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The most bytes that a body may have, and the refusal of one with more. */
public record Bound(long bytes, Refusal refusal) {
    /** The most that is ever held in one array. */
    public static final int LARGEST_BUFFER = 1 << 30;

    private static final Pattern SIZE = Pattern.compile("([0-9]{1,9})\\h*(?:([kmg])i?b|b|bytes?)?");

    /** Cupo's own bound on what it holds in memory. */
    public static Bound ofBuffer(long bytes) {
        return new Bound(
                bytes, BodyException.refusal(Cause.BODY_TOO_LARGE).quota(bytes).build());
    }

    /** Parses a number of bytes, such as {@code 256KB}. */
    public static long parse(String text) {
        Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
        Values.require(size.matches(), "Expected a whole number of bytes, KB, MB or GB, such as 256KB.");
        String unit = size.group(2);
        return Long.parseLong(size.group(1)) << (unit == null ? 0 : 10 * ("kmg".indexOf(unit) + 1));
    }

    /** Parses a number of bytes that are to be held in memory. */
    public static int parseBuffer(String text) {
        long bytes = parse(text);
        Values.require(bytes <= LARGEST_BUFFER, "Expected 1GB at most, because it is held in memory.");
        return (int) bytes;
    }

    /** Reads to the end, or to the first byte too many. */
    byte[] read(InputStream in) throws IOException, BodyException {
        if (bytes > LARGEST_BUFFER) {
            return ofBuffer(LARGEST_BUFFER).read(in);
        }
        // Most requests that declare no length have no body, and need no buffer.
        int first = in.read();
        if (first < 0) {
            return new byte[0];
        }
        PushbackInputStream whole = new PushbackInputStream(in);
        whole.unread(first);
        byte[] read = whole.readNBytes((int) bytes + 1);
        check(read.length);
        return read;
    }

    void check(long length) throws BodyException {
        if (length > bytes) {
            throw new BodyException(refusal);
        }
    }
}
