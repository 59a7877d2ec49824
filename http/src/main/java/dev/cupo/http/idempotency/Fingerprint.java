package dev.cupo.http.idempotency;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.http.Exchange;
import dev.cupo.http.body.BodyException;
import dev.cupo.http.body.Form;
import dev.cupo.http.body.FormPart;
import dev.cupo.http.body.HeaderValue;
import dev.cupo.http.body.Multipart;
import dev.cupo.http.body.RequestBody;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A hash of what makes a request the same request: its method, path, query and body. */
final class Fingerprint {
    private static final Comparator<String> BY_NAME = Comparator.comparing(pair -> pair.split("=", 2)[0]);

    private final MessageDigest digest;

    private Fingerprint() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }

    static String of(Exchange request, RequestBody body) throws BodyException {
        Fingerprint fingerprint = new Fingerprint();
        fingerprint.add(request.method());
        fingerprint.add(request.rawPath());
        // The order of different parameters means nothing; that of one parameter's values may.
        String query = Objects.requireNonNullElse(request.queryString(), "");
        fingerprint.add(
                String.join("&", Stream.of(query.split("&", -1)).sorted(BY_NAME).toList()));
        try {
            fingerprint.addBody(request, body);
        } catch (IOException e) {
            throw BodyException.unreadable();
        }
        return HexFormat.of().formatHex(fingerprint.digest.digest());
    }

    private void addBody(Exchange request, RequestBody body) throws BodyException, IOException {
        byte[] bytes = body.bytes();
        HeaderValue type = body.type();
        List<FormPart> parts = Multipart.parse(bytes, type, ISO_8859_1).orElse(null);
        if (parts != null) {
            // A client draws a new boundary for each attempt.
            add("parts");
            for (FormPart part : parts) {
                add(part.headers().toString(), part.size(), part.open());
            }
        } else if (bytes.length == 0 && Form.isForm(type.value())) {
            add("parsed");
            request.visitParsedForm(this::add);
        } else {
            add("bytes");
            digest.update(bytes);
        }
    }

    private void add(String description, long size, InputStream content) throws IOException {
        add(description);
        add(size);
        content.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }

    private void add(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        add(bytes.length);
        digest.update(bytes);
    }

    private void add(long length) {
        digest.update(ByteBuffer.allocate(Long.BYTES).putLong(length).array());
    }
}
