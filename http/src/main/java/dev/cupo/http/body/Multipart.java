package dev.cupo.http.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Splits a multipart body that is in memory, which no container can be asked to do. */
public final class Multipart {
    private static final int LONGEST_HEAD = 8 * 1024;
    private static final byte[] LINE_END = {'\r', '\n'};
    private static final byte[] BLANK_LINE = {'\r', '\n', '\r', '\n'};
    private static final byte[] DASHES = {'-', '-'};

    private Multipart() {}

    /**
     * The parts; empty if the body is of another type, or malformed.
     *
     * @param charset that of the parts' headers
     */
    public static Optional<List<FormPart>> parse(byte[] body, HeaderValue type, Charset charset) throws BodyException {
        String boundary = type.parameters().get("boundary");
        if (boundary == null || !type.value().startsWith("multipart/")) {
            return Optional.empty();
        }
        byte[] delimiter = ("\r\n--" + boundary).getBytes(ISO_8859_1);
        byte[] opening = Arrays.copyOfRange(delimiter, LINE_END.length, delimiter.length);
        int found = isAt(body, 0, opening) ? -LINE_END.length : indexOf(body, delimiter, 0, body.length);
        List<FormPart> parts = new ArrayList<>();
        while (found < body.length) {
            int after = found + delimiter.length;
            if (isAt(body, after, DASHES)) {
                return Optional.of(parts);
            }
            found = indexOf(body, delimiter, after, body.length);
            // A part with no content may end with its last header's own line end.
            int blank = indexOf(body, BLANK_LINE, after, found);
            if (blank == body.length || blank - after > LONGEST_HEAD) {
                break;
            }
            String head = new String(body, after, blank - after, charset);
            parts.add(new FormPart(head, body, Math.min(blank + BLANK_LINE.length, found), found));
            Form.checkCount(parts.size());
        }
        return Optional.empty();
    }

    /** The body's length if it is absent. This is linear, because a header, and so a boundary, has no CR. */
    private static int indexOf(byte[] body, byte[] wanted, int from, int to) {
        for (int i = from; i < to; i++) {
            if (body[i] == wanted[0] && isAt(body, i, wanted)) {
                return i;
            }
        }
        return body.length;
    }

    private static boolean isAt(byte[] body, int at, byte[] wanted) {
        return at + wanted.length <= body.length
                && Arrays.equals(body, at, at + wanted.length, wanted, 0, wanted.length);
    }
}
