package dev.cupo.http.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.http.Reply;
import dev.cupo.store.StoreException;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a store holds under an idempotency key. The format is in docs/formats.md. */
sealed interface KeyRecord {
    byte VERSION = 1;

    /** Of the request that has the key. */
    String fingerprint();

    /**
     * The request is running.
     *
     * @param owner tells this claim from a later one for the same request
     */
    record Running(String fingerprint, String owner) implements KeyRecord {}

    /** The request has been answered. */
    record Kept(String fingerprint, Reply response) implements KeyRecord {}

    /** The request has been answered, but the response was too large, broke off or did not come in time. */
    record NotKept(String fingerprint) implements KeyRecord {}

    default byte[] encode() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(VERSION);
        put(fingerprint(), out);
        if (this instanceof Running running) {
            out.write('R');
            put(running.owner, out);
        } else if (this instanceof Kept kept) {
            Reply response = kept.response;
            String errorPage = response.errorPage();
            out.write(errorPage == null ? 'K' : 'E');
            put(response.status(), out);
            put(response.headers().values().stream().mapToInt(List::size).sum(), out);
            response.headers()
                    .forEach((name, lines) -> lines.forEach(line -> {
                        put(name, out);
                        put(line, out);
                    }));
            put(errorPage == null ? response.body() : errorPage.getBytes(UTF_8), out);
        } else {
            out.write('N');
        }
        return out.toByteArray();
    }

    /**
     * Reads a record.
     *
     * @throws StoreException if it is damaged or of another version, since nothing is then known of the key
     */
    static KeyRecord decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            if (in.get() != VERSION) {
                throw unreadable(null);
            }
            String fingerprint = text(in);
            KeyRecord record = switch (in.get()) {
                case 'R' -> new Running(fingerprint, text(in));
                case 'K' -> new Kept(fingerprint, new Reply(number(in, 100, 999), headers(in), bytes(in)));
                case 'E' -> new Kept(fingerprint, new Reply(number(in, 100, 999), headers(in), new byte[0], text(in)));
                case 'N' -> new NotKept(fingerprint);
                default -> throw unreadable(null);
            };
            if (in.hasRemaining()) {
                throw unreadable(null);
            }
            return record;
        } catch (BufferUnderflowException e) {
            throw unreadable(e);
        }
    }

    private static StoreException unreadable(@Nullable Throwable cause) {
        return StoreException.notRun("An idempotency record is damaged, or not of version " + VERSION, cause);
    }

    private static Map<String, List<String>> headers(ByteBuffer in) {
        Map<String, List<String>> headers = new LinkedHashMap<>();
        for (int lines = number(in, 0, in.remaining()); lines > 0; lines--) {
            headers.computeIfAbsent(text(in), absent -> new ArrayList<>(1)).add(text(in));
        }
        return headers;
    }

    private static String text(ByteBuffer in) {
        return new String(bytes(in), UTF_8);
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[number(in, 0, in.remaining())];
        in.get(bytes);
        return bytes;
    }

    private static int number(ByteBuffer in, int least, int most) {
        int number = in.getInt();
        if (number < least || number > most) {
            throw unreadable(null);
        }
        return number;
    }

    private static void put(String text, ByteArrayOutputStream out) {
        put(text.getBytes(UTF_8), out);
    }

    private static void put(byte[] bytes, ByteArrayOutputStream out) {
        put(bytes.length, out);
        out.writeBytes(bytes);
    }

    private static void put(int number, ByteArrayOutputStream out) {
        out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
    }
}
