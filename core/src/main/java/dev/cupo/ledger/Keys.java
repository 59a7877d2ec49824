package dev.cupo.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keys of counters. A key is any object that this class returns: for one short fact, the caller's own string, so that
 * the usual request builds nothing.
 */
public final class Keys {
    /** A longer value is replaced by its digest, which bounds the memory that one key can take. */
    private static final int LONGEST_VALUE = 128;

    private static final Pattern ESCAPE = Pattern.compile("%(u[0-9a-f]{4}|[0-9a-f]{2})");

    /** Sets a key apart from all that facts can spell. */
    private enum Mark {
        ADDRESS,
        CLAIMED,
        PREFLIGHT,
        DIGEST
    }

    /** Comparable, so that a hash map stays fast when a client chooses values that collide. */
    private record Pair(Object first, Object second) implements Comparable<Pair> {
        @Override
        public int compareTo(Pair other) {
            return text(this).compareTo(text(other));
        }
    }

    private Keys() {}

    public static Object of(String value) {
        return value.length() <= LONGEST_VALUE ? value : new Pair(Mark.DIGEST, digest(value));
    }

    public static Object join(Object first, Object second) {
        return new Pair(first, second);
    }

    /** The first part of a {@linkplain #join joined} key. That of a reserve's key is the key that it excuses. */
    public static Object first(Object joined) {
        return ((Pair) joined).first;
    }

    /** The key of a caller who lacks the limit's own. */
    public static Object address(Object address) {
        return new Pair(Mark.ADDRESS, address);
    }

    public static boolean isAddress(Object key) {
        return key instanceof Pair pair && pair.first == Mark.ADDRESS;
    }

    /** The key of a value that a client sent, where another caller's may come from a source that is trusted. */
    public static Object claimed(Object key) {
        return new Pair(Mark.CLAIMED, key);
    }

    /** The key of the separate allowance that CORS preflights spend. */
    public static Object preflight(Object key) {
        return new Pair(Mark.PREFLIGHT, key);
    }

    /** The most heap that a key takes, in bytes. */
    public static int weight(Object key) {
        if (key instanceof Pair pair) {
            return 24 + weight(pair.first) + weight(pair.second);
        }
        return key instanceof String value ? 48 + 2 * value.length() : 0;
    }

    /** A text that no other key of the same meter has, and that is safe in a log line or a store's key. */
    public static String text(Object key) {
        if (key instanceof Pair pair) {
            return text(pair.first) + "|" + text(pair.second);
        }
        return key instanceof Mark mark ? "~" + mark.name().toLowerCase(Locale.ROOT) : escape((String) key);
    }

    private static String escape(String value) {
        StringBuilder escaped = new StringBuilder(value.length());
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (Character.isISOControl(c) || "%|~{}".indexOf(c) >= 0) {
                escaped.append('%').append(HexFormat.of().toHexDigits((byte) c));
            } else if (Character.isSurrogate(c)) {
                // Half a pair has no UTF-8, and would be stored as a question mark.
                escaped.append("%u").append(HexFormat.of().toHexDigits(c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    /** The inverse of {@link #text}, for a key made of whole values or of an address alone; else empty. */
    public static List<String> values(String text) {
        String values = isAddressText(text) ? text.substring(text.indexOf('|') + 1) : text;
        return values.contains("~")
                ? List.of()
                : Stream.of(values.split("\\|", -1)).map(Keys::unescape).toList();
    }

    public static boolean isAddressText(String text) {
        return text.startsWith("~address|");
    }

    private static String unescape(String escaped) {
        return ESCAPE.matcher(escaped).replaceAll(escape -> {
            char c = (char) HexFormat.fromHexDigits(escape.group(1).replace("u", ""));
            return Matcher.quoteReplacement(String.valueOf(c));
        });
    }

    static String digest(String value) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(value.getBytes(UTF_8));
            return HexFormat.of().formatHex(hash, 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
