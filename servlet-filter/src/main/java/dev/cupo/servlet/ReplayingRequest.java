package dev.cupo.servlet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.http.RefusedException;
import dev.cupo.http.body.BodyException;
import dev.cupo.http.body.Entity;
import dev.cupo.http.body.Form;
import dev.cupo.http.body.HeaderValue;
import dev.cupo.http.body.UrlEncoded;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.Part;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the application a body that Cupo has read, by each of the ways in which the container would have. */
class ReplayingRequest extends HttpServletRequestWrapper implements Entity {
    private static final String[] NO_VALUES = {};

    private byte @Nullable [] body;
    private @Nullable RefusedException withheld;
    private boolean taken;
    private boolean formIsBelow;
    private @Nullable String encoding;
    private @Nullable ServletInputStream stream;
    private @Nullable BufferedReader reader;
    private @Nullable Map<String, List<String>> fields;

    ReplayingRequest(HttpServletRequest request) {
        super(request);
    }

    @Override
    public @Nullable InputStream open() throws IOException {
        try {
            return taken ? null : super.getInputStream();
        } catch (IllegalStateException anotherHasTheReader) {
            throw new IOException(anotherHasTheReader);
        }
    }

    /** A form's fields come from the wrapper nearest the container, so that the application's wrappers see them. */
    @Override
    public void restore(byte[] bytes) {
        body = bytes;
        for (ServletRequest next = getRequest();
                next instanceof ServletRequestWrapper wrapper;
                next = wrapper.getRequest()) {
            if (wrapper instanceof ReplayingRequest below && Form.isForm(below.getContentType())) {
                below.restore(bytes);
                formIsBelow = true;
                return;
            }
        }
    }

    void withhold(RefusedException refusal) {
        withheld = refusal;
        body = new byte[0];
    }

    boolean replays() {
        return body != null;
    }

    /** Some containers ignore this once the body has been read. */
    @Override
    public void setCharacterEncoding(String name) throws UnsupportedEncodingException {
        super.setCharacterEncoding(name);
        if (reader == null) {
            encoding = name;
        }
    }

    @Override
    public @Nullable String getCharacterEncoding() {
        return encoding != null ? encoding : super.getCharacterEncoding();
    }

    @Override
    public ServletInputStream getInputStream() throws IOException {
        taken = true;
        if (body == null) {
            return super.getInputStream();
        }
        if (stream == null) {
            stream = new ReplayedStream(body, withheld, this);
        }
        return stream;
    }

    @Override
    public BufferedReader getReader() throws IOException {
        taken = true;
        if (body == null) {
            return super.getReader();
        }
        if (reader == null) {
            String charset = Objects.requireNonNullElse(getCharacterEncoding(), ISO_8859_1.name());
            reader = new BufferedReader(new InputStreamReader(getInputStream(), charset));
        }
        return reader;
    }

    @Override
    public @Nullable String getParameter(String name) {
        String[] values = getParameterValues(name);
        return values == null ? null : values[0];
    }

    @Override
    public String @Nullable [] getParameterValues(String name) {
        if (form() == null) {
            return super.getParameterValues(name);
        }
        List<String> own = fields().get(name);
        return own == null ? ofQuery().get(name) : join(ofQuery().get(name), own);
    }

    @Override
    public Enumeration<String> getParameterNames() {
        return Collections.enumeration(getParameterMap().keySet());
    }

    @Override
    public Map<String, String[]> getParameterMap() {
        if (form() == null) {
            return super.getParameterMap();
        }
        Map<String, String[]> all = new LinkedHashMap<>(ofQuery());
        fields().forEach((name, values) -> all.put(name, join(all.get(name), values)));
        return Collections.unmodifiableMap(all);
    }

    /**
     * Asked for each time, because a forward or an include adds its own. Jetty adds those above this wrapper, and if
     * asked would try to parse the body that is gone.
     */
    private Map<String, String[]> ofQuery() {
        if (!isJetty()) {
            return super.getParameterMap();
        }
        Map<String, String[]> query = new LinkedHashMap<>();
        UrlEncoded.parse(Objects.requireNonNullElse(getQueryString(), ""), UTF_8)
                .forEach((name, values) -> query.put(name, values.toArray(NO_VALUES)));
        return query;
    }

    private static String[] join(String @Nullable [] ofQuery, List<String> ofBody) {
        return Stream.concat(Stream.of(ofQuery == null ? NO_VALUES : ofQuery), ofBody.stream())
                .toArray(String[]::new);
    }

    private Map<String, List<String>> fields() {
        byte[] form = form();
        if (form == null) {
            return Map.of();
        }
        if (fields == null) {
            HeaderValue type = HeaderValue.parse(getContentType());
            boolean parsed = type.value().equals(Form.MULTIPART)
                    || getMethod().equals("POST")
                    || (getMethod().equals("PUT") && isJetty());
            try {
                fields = parsed ? Form.fields(form, type, charset(isJetty() ? UTF_8 : ISO_8859_1)) : Map.of();
            } catch (BodyException e) {
                throw new IllegalStateException("The form has too many fields", e);
            }
        }
        return fields;
    }

    /** Null if a lower layer has the form, or there is none. */
    private byte @Nullable [] form() {
        if (body == null || !Form.isForm(getContentType())) {
            return null;
        }
        if (withheld != null) {
            throw withheld;
        }
        return body.length == 0 || formIsBelow ? null : body;
    }

    /** Jetty departs from the specification: it reads forms as UTF-8, and those of PUT too. */
    private boolean isJetty() {
        return Hosts.isJetty(getServletContext());
    }

    private Charset charset(Charset otherwise) {
        String name = getCharacterEncoding();
        return name == null ? otherwise : new HeaderValue("", Map.of("charset", name)).charset(otherwise);
    }

    @Override
    public Collection<Part> getParts() throws IOException, ServletException {
        byte[] form = form();
        return form == null ? super.getParts() : ReplayedPart.all(form, charset(UTF_8), this);
    }

    @Override
    public @Nullable Part getPart(String name) throws IOException, ServletException {
        if (form() == null) {
            return super.getPart(name);
        }
        return getParts().stream()
                .filter(part -> name.equals(part.getName()))
                .findFirst()
                .orElse(null);
    }
}
