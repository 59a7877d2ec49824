package dev.cupo.http.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One part of a multipart body, whose bytes it shares. */
public final class FormPart {
    private final Map<String, List<String>> headers = new LinkedHashMap<>();
    private final Map<String, String> disposition;
    private final byte[] body;
    private final int start;
    private final int size;

    FormPart(String head, byte[] body, int start, int end) {
        head.replace("\r\n ", " ").replace("\r\n\t", " ").lines().forEach(line -> {
            String[] header = line.split(":", 2);
            if (header.length == 2) {
                headers.computeIfAbsent(header[0].strip().toLowerCase(Locale.ROOT), absent -> new ArrayList<>(1))
                        .add(header[1].strip());
            }
        });
        this.disposition = HeaderValue.parse(header("content-disposition")).parameters();
        this.body = body;
        this.start = start;
        this.size = end - start;
    }

    /** By lower-case name. */
    public Map<String, List<String>> headers() {
        return Collections.unmodifiableMap(headers);
    }

    public @Nullable String header(String name) {
        List<String> lines = headers.get(name.toLowerCase(Locale.ROOT));
        return lines == null ? null : lines.get(0);
    }

    public @Nullable String name() {
        return disposition.get("name");
    }

    /** Null if the part is a plain field. */
    public @Nullable String fileName() {
        // The extended form is charset'language'name.
        String[] extended = disposition.getOrDefault("filename*", "").split("'", 3);
        return extended.length == 3
                ? UrlEncoded.decode(
                        extended[2].replace("+", "%2B"),
                        new HeaderValue("", Map.of("charset", extended[0])).charset(UTF_8))
                : disposition.get("filename");
    }

    public int size() {
        return size;
    }

    public InputStream open() {
        return new ByteArrayInputStream(body, start, size);
    }

    String text(Charset ofForm) {
        return new String(
                body, start, size, HeaderValue.parse(header("content-type")).charset(ofForm));
    }
}
