package dev.cupo.errors;

import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The id that a body shows. It only finds a line in a log, so it need not come from a secure, blocking source. */
final class RequestIds {
    private static final int MAX_LENGTH = 128;

    private RequestIds() {}

    static String choose(BodyStyle style, @Nullable String offered) {
        if (style == StandardStyle.PROBLEM || style == StandardStyle.FLAT || style == StandardStyle.HTML) {
            return "";
        } else if (offered != null && isWellFormed(offered)) {
            return offered;
        }
        long high = ThreadLocalRandom.current().nextLong();
        long low = ThreadLocalRandom.current().nextLong();
        return style == StandardStyle.ENVELOPE
                ? "req_" + HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low)
                : version4(high, low).toString();
    }

    private static UUID version4(long high, long low) {
        return new UUID((high & ~0xF000L) | 0x4000L, (low >>> 2) | Long.MIN_VALUE);
    }

    private static boolean isWellFormed(String id) {
        return !id.isEmpty()
                && id.length() <= MAX_LENGTH
                && id.chars().allMatch(c -> (c < 128 && Character.isLetterOrDigit(c)) || "._:-".indexOf(c) >= 0);
    }
}
