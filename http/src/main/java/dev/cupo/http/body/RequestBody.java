package dev.cupo.http.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.errors.Cause;
import dev.cupo.errors.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** One request's body. It is read when something first needs it, once, and handed back for the application. */
public final class RequestBody {
    private static final int UNSUPPORTED_MEDIA_TYPE = 415;
    private static final String ASCII_FIELDS = "Az=0+9&%-_.@";
    private static final byte[] NONE = {};

    private final Function<String, List<String>> headers;
    private final Supplier<@Nullable Entity> source;
    private final Supplier<Bound> bound;
    private byte @Nullable [] bytes;
    private @Nullable BodyException readFailure;
    private @Nullable Map<String, List<String>> form;
    private @Nullable Refusal formFault;

    /** Each argument is asked anew when it is needed, since the request may have reached another layer by then. */
    public RequestBody(
            Function<String, List<String>> headers, Supplier<@Nullable Entity> source, Supplier<Bound> bound) {
        this.headers = headers;
        this.source = source;
        this.bound = bound;
    }

    public HeaderValue type() {
        return HeaderValue.parse(header("Content-Type"));
    }

    private @Nullable String header(String name) {
        List<String> lines = headers.apply(name);
        return lines.isEmpty() ? null : lines.get(0);
    }

    /** Refuses a body that is too long, and reads it only if it declares no length. */
    public void check(Bound limit) throws BodyException {
        long declared = declaredLength();
        limit.check(declared < 0 ? measuredLength() : declared);
    }

    private long measuredLength() throws BodyException {
        int length = bytes().length;
        Entity entity = source.get();
        return length == 0 && entity != null && Form.isForm(header("Content-Type")) ? entity.parsedLength() : length;
    }

    private long declaredLength() {
        String declared = header("Transfer-Encoding") == null ? header("Content-Length") : null;
        try {
            return declared == null ? -1 : Long.parseLong(declared.strip());
        } catch (NumberFormatException undeclared) {
            return -1;
        }
    }

    /** The body as it was sent; empty if another reader came first. */
    public byte[] bytes() throws BodyException {
        if (bytes == null && readFailure == null) {
            try {
                read();
            } catch (IOException e) {
                readFailure = BodyException.unreadable();
            } catch (BodyException e) {
                readFailure = e;
            }
        }
        if (readFailure != null) {
            throw readFailure;
        }
        return bytes == null ? NONE : bytes;
    }

    private void read() throws IOException, BodyException {
        Bound most = bound.get();
        Entity entity = source.get();
        if (entity != null) {
            most.check(declaredLength());
            InputStream in = entity.open();
            if (in != null) {
                bytes = most.read(in);
                entity.restore(bytes);
            }
        }
    }

    /** Whether the application can still be given the whole body. */
    public boolean isIntact() {
        return bytes != null;
    }

    /** The body without its {@code Content-Encoding}, within the same bound. */
    byte[] decoded() throws BodyException {
        byte[] sent = bytes();
        String encoding =
                String.join(",", headers.apply("Content-Encoding")).strip().toLowerCase(Locale.ROOT);
        if (sent.length == 0 || encoding.isEmpty() || encoding.equals("identity")) {
            return sent;
        }
        try (InputStream in = decoder(encoding, new ByteArrayInputStream(sent))) {
            return bound.get().read(in);
        } catch (IOException corrupt) {
            throw BodyException.unreadable();
        }
    }

    private static InputStream decoder(String encoding, InputStream in) throws IOException, BodyException {
        return switch (encoding) {
            case "gzip", "x-gzip" -> new GZIPInputStream(in);
            case "deflate" -> new InflaterInputStream(in);
            default -> throw unsupported();
        };
    }

    private static BodyException unsupported() {
        return new BodyException(BodyException.refusal(Cause.UNREADABLE_BODY)
                .status(UNSUPPORTED_MEDIA_TYPE)
                .build());
    }

    /** The fields of a form, and none for one with a {@link #formFault}; null if Cupo has no form to read. */
    public @Nullable Map<String, List<String>> form() {
        if (form == null && Form.isForm(header("Content-Type"))) {
            try {
                form = bytes().length == 0 ? null : Form.fields(bytes(), type(), formCharset());
            } catch (BodyException e) {
                form = Map.of();
                formFault = e.refusal();
            }
        }
        return form;
    }

    /** Many applications force UTF-8, so a charset that garbles ASCII would hide from Cupo a field that they read. */
    private Charset formCharset() throws BodyException {
        Charset charset = type().charset(UTF_8);
        if (!new String(ASCII_FIELDS.getBytes(UTF_8), charset).equals(ASCII_FIELDS)) {
            throw unsupported();
        }
        return charset;
    }

    /** Why {@link #form} could not read the fields. The request must not go on, as the application still might. */
    public @Nullable Refusal formFault() {
        return formFault;
    }
}
