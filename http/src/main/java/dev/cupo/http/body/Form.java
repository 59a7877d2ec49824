package dev.cupo.http.body;

import dev.cupo.errors.Cause;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a form, in either of its encodings. */
public final class Form {
    public static final String URL_ENCODED = "application/x-www-form-urlencoded";
    public static final String MULTIPART = "multipart/form-data";

    private static final int MOST_FIELDS = 10_000;

    private Form() {}

    public static boolean isForm(@Nullable String contentType) {
        return contentType != null && (startsWith(contentType, URL_ENCODED) || startsWith(contentType, MULTIPART));
    }

    private static boolean startsWith(String text, String prefix) {
        return text.regionMatches(true, 0, prefix, 0, prefix.length());
    }

    /** The values of each field that is no file; none if the body is not a well-formed form. */
    public static Map<String, List<String>> fields(byte[] body, HeaderValue type, Charset charset)
            throws BodyException {
        if (type.value().equals(URL_ENCODED)) {
            String text = new String(body, charset);
            checkCount(text.chars().filter(c -> c == '&').count() + 1);
            return UrlEncoded.parse(text, charset);
        }
        Map<String, List<String>> fields = new LinkedHashMap<>();
        for (FormPart part : Multipart.parse(body, type, charset).orElse(List.of())) {
            String name = part.name();
            if (name != null && part.fileName() == null) {
                fields.computeIfAbsent(name, absent -> new ArrayList<>(1)).add(part.text(charset));
            }
        }
        return fields;
    }

    static void checkCount(long fields) throws BodyException {
        if (fields > MOST_FIELDS) {
            throw new BodyException(BodyException.refusal(Cause.TOO_MANY_ITEMS)
                    .quota(MOST_FIELDS)
                    .build());
        }
    }
}
