package dev.cupo.http.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/**
 * Percent escapes. Segments are compared in a canonical spelling in which only {@code %} and {@code /} are escaped, so
 * that a path can stay one string, and the usual path needs no change.
 */
final class Escapes {
    private Escapes() {}

    /** The canonical spelling of a decoded segment. */
    static String canonical(String decoded) {
        return decoded.replace("%", "%25").replace("/", "%2F");
    }

    /** Unlike {@code URLDecoder}, this keeps {@code +}, and keeps a malformed escape as text. */
    static String decode(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        byte[] bytes = text.getBytes(UTF_8);
        int length = 0;
        for (int i = 0; i < bytes.length; length++) {
            if (isEscape(bytes, i)) {
                bytes[length] =
                        (byte) (HexFormat.fromHexDigit(bytes[i + 1]) * 16 + HexFormat.fromHexDigit(bytes[i + 2]));
                i += 3;
            } else {
                bytes[length] = bytes[i++];
            }
        }
        return new String(bytes, 0, length, UTF_8);
    }

    private static boolean isEscape(byte[] bytes, int at) {
        return bytes[at] == '%'
                && at + 2 < bytes.length
                && HexFormat.isHexDigit(bytes[at + 1])
                && HexFormat.isHexDigit(bytes[at + 2]);
    }
}
