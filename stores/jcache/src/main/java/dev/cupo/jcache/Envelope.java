package dev.cupo.jcache;

import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Ledger;
import dev.cupo.ledger.Meter;
import dev.cupo.store.StoreException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The format of a cache's values: {@code version:expiry:Base64}. They are strings because those are compared by content
 * on every provider, and need no class of Cupo's on a remote one.
 */
final class Envelope {
    static final long NEVER = Entry.NEVER;

    private static final String VERSION = "1:";
    private static final Pattern HEAD = Pattern.compile(VERSION + "([0-9]{1,18}):");

    private Envelope() {}

    static String seal(byte[] content, long expiresAt) {
        return VERSION + expiresAt + ":" + Base64.getEncoder().encodeToString(content);
    }

    static String seal(Ledger ledger) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(64);
        try {
            ledger.write(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return seal(bytes.toByteArray(), ledger.expiresAt());
    }

    /** From when the value may be removed, in epoch milliseconds. One that is not Cupo's is never removed. */
    static long expiresAt(String text) {
        Matcher head = HEAD.matcher(text);
        return head.lookingAt() ? Long.parseLong(head.group(1)) : NEVER;
    }

    static byte[] content(String text) {
        Matcher head = HEAD.matcher(text);
        if (!head.lookingAt()) {
            throw StoreException.unreadable("A cache entry is not in format 1, which this version of Cupo reads", null);
        }
        try {
            return Base64.getDecoder().decode(text.substring(head.end()));
        } catch (IllegalArgumentException e) {
            throw StoreException.unreadable("A cache entry is damaged: " + e.getMessage(), e);
        }
    }

    /** The ledger in a value, or an empty one if there is no value. */
    static Ledger ledger(@Nullable String text, Meter meter) {
        Ledger ledger = Ledger.shared(meter);
        if (text != null) {
            try {
                ledger.read(new DataInputStream(new ByteArrayInputStream(content(text))));
            } catch (IOException e) {
                throw StoreException.unreadable("A counter of " + meter + " cannot be read: " + e, e);
            }
        }
        return ledger;
    }
}
