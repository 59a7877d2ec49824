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
import org.jspecify.annotations.Nullable;

/**
 * The format of a cache's values: {@code version:expiry:Base64}. They are strings because those are compared by content
 * on every provider, and need no class of Cupo's on a remote one.
 */
final class Envelope {
    static final long NEVER = Entry.NEVER;

    private static final String VERSION = "1:";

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

    static boolean isOfThisVersion(String text) {
        return text.startsWith(VERSION);
    }

    /** From when the value may be removed, in epoch milliseconds. */
    static long expiresAt(String text) {
        return Long.parseLong(text, VERSION.length(), endOfHead(text), 10);
    }

    static byte[] content(String text) {
        return Base64.getDecoder().decode(text.substring(endOfHead(text) + 1));
    }

    /** The ledger in a value, or an empty one if there is no value. */
    static Ledger ledger(@Nullable String text, Meter meter) {
        Ledger ledger = Ledger.shared(meter);
        if (text != null) {
            try {
                ledger.read(new DataInputStream(new ByteArrayInputStream(content(text))));
            } catch (IOException | IllegalArgumentException e) {
                throw StoreException.notRun("A counter of " + meter + " cannot be read: " + e, e);
            }
        }
        return ledger;
    }

    private static int endOfHead(String text) {
        int end = text.indexOf(':', VERSION.length());
        if (end < 0 || !isOfThisVersion(text)) {
            throw StoreException.notRun("A cache entry is not in format 1, which this version of Cupo reads", null);
        }
        return end;
    }
}
