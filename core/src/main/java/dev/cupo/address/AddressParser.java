package dev.cupo.address;

import static dev.cupo.address.Address.GROUPS;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads address literals. {@code InetAddress} would ask DNS about whatever is not one, and clients write this text. */
final class AddressParser {
    /** The longest IPv6 literal has 45 characters; the rest is room for a zone id. */
    private static final int MAX_LENGTH = 100;

    private static final int INVALID = -1;

    private AddressParser() {}

    static @Nullable Address parse(String text) {
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        long v4 = v4(text, 0, text.length());
        if (v4 != INVALID) {
            return Address.v4(v4);
        }
        int zone = text.indexOf('%');
        return zone == text.length() - 1 ? null : v6(text, zone < 0 ? text.length() : zone);
    }

    private static long v4(String text, int from, int to) {
        long bits = 0;
        int dots = 0;
        int octet = INVALID;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (c == '.' && octet != INVALID) {
                bits = (bits << 8) | octet;
                octet = INVALID;
                dots++;
            } else if (c >= '0' && c <= '9' && octet != 0) { // some parsers read a leading zero as octal
                octet = Math.max(octet, 0) * 10 + (c - '0');
                if (octet > 255) {
                    return INVALID;
                }
            } else {
                return INVALID;
            }
        }
        return dots == 3 && octet != INVALID ? (bits << 8) | octet : INVALID;
    }

    private static @Nullable Address v6(String text, int end) {
        int[] groups = new int[GROUPS];
        int gap = text.indexOf("::");
        if (gap < 0 || gap > end) {
            return readGroups(text, 0, end, groups, 0, true) == GROUPS ? pack(groups) : null;
        }
        int before = readGroups(text, 0, gap, groups, 0, false);
        int total = before == INVALID ? INVALID : readGroups(text, gap + 2, end, groups, before, true);
        if (total == INVALID || total == GROUPS) {
            return null;
        }
        int afterGap = before + GROUPS - total;
        System.arraycopy(groups, before, groups, afterGap, total - before);
        Arrays.fill(groups, before, afterGap, 0);
        return pack(groups);
    }

    /** Appends the colon-separated groups of a stretch of text, and tells how many there now are. */
    private static int readGroups(String text, int from, int to, int[] groups, int count, boolean mayEndInV4) {
        if (from == to) {
            return count;
        }
        for (int start = from; count < GROUPS; ) {
            int end = start;
            while (end < to && HexFormat.isHexDigit(text.charAt(end))) {
                end++;
            }
            if (end < to && text.charAt(end) != ':') {
                long v4 = mayEndInV4 && count <= GROUPS - 2 ? v4(text, start, to) : INVALID;
                if (v4 == INVALID) {
                    return INVALID;
                }
                groups[count] = (int) (v4 >>> 16);
                groups[count + 1] = (int) (v4 & 0xffff);
                return count + 2;
            }
            if (end == start || end - start > 4) {
                return INVALID;
            }
            groups[count++] = HexFormat.fromHexDigits(text, start, end);
            if (end == to) {
                return count;
            }
            start = end + 1;
        }
        return INVALID;
    }

    private static Address pack(int[] groups) {
        long high = 0;
        long low = 0;
        for (int i = 0; i < GROUPS / 2; i++) {
            high = (high << 16) | groups[i];
            low = (low << 16) | groups[i + GROUPS / 2];
        }
        return new Address(high, low);
    }
}
