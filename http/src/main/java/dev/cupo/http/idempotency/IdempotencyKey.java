package dev.cupo.http.idempotency;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The syntax of the {@code Idempotency-Key} header. */
public final class IdempotencyKey {
    public static final String HEADER = "Idempotency-Key";

    private static final int LONGEST = 128;

    private IdempotencyKey() {}

    /** The key without its quotes, or null unless the lines are one well-formed key. */
    static @Nullable String parse(List<String> lines) {
        String text = lines.size() == 1 ? lines.get(0).strip() : "";
        boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
        String key = quoted ? text.substring(1, text.length() - 1) : text;
        boolean wellFormed = !key.isEmpty()
                && key.length() <= LONGEST
                && isAlphanumeric(key.charAt(0))
                && key.chars().allMatch(c -> isAlphanumeric(c) || "._:-".indexOf(c) >= 0);
        return wellFormed ? key : null;
    }

    private static boolean isAlphanumeric(int c) {
        return c < 0x80 && Character.isLetterOrDigit(c);
    }
}
