package dev.cupo.admin.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Objects;

/** Scripts and styles that stand in a page, so that it loads nothing. */
public final class Inline {
    private Inline() {}

    /** The text of resources beside a class, one after the other. Browsers hash it with LF line ends. */
    public static String read(Class<?> owner, String... names) {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
                text.append(new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n"));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return text.toString();
    }

    /** How a content security policy allows exactly this text. */
    public static String source(String text) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(hash) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
