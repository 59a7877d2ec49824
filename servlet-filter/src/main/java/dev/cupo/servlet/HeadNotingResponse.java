package dev.cupo.servlet;

import dev.cupo.http.response.Head;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Notes the status and the headers that the application sets. The container's own list will not do: it has those of
 * earlier filters and of its compression, and is gone once a client hangs up on an asynchronous request.
 */
abstract class HeadNotingResponse extends HttpServletResponseWrapper {
    private static final String CONTENT_TYPE = "Content-Type";

    private final Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private int status;
    private @Nullable String errorPage;

    HeadNotingResponse(HttpServletResponse response) {
        super(response);
        status = response.getStatus();
    }

    /** Called before the container learns of a {@code Content-Length}; negative for none. */
    abstract void declareLength(long length);

    Head head() {
        return new Head(status, headers, errorPage);
    }

    void forgetHeaders() {
        headers.clear();
    }

    void noteError(int errorStatus, @Nullable String message) {
        status = errorStatus;
        errorPage = message == null ? "" : message;
        headers.remove(CONTENT_TYPE);
    }

    void noteRedirect(String location) {
        noteError(SC_FOUND, null);
        headers.put("Location", List.of(location));
    }

    /** Takes in what went round this wrapper, as the redirects that later servlet versions add do. */
    void catchUp() {
        if (isCommitted() && super.getStatus() != status) {
            status = super.getStatus();
            note("Location");
        }
    }

    void noteContentType() {
        String type = super.getContentType();
        put(CONTENT_TYPE, type == null ? List.of() : List.of(type));
    }

    private void note(String name) {
        if (name.equalsIgnoreCase(CONTENT_TYPE)) {
            noteContentType();
        } else {
            put(name, List.copyOf(super.getHeaders(name)));
        }
    }

    private void put(String name, List<String> lines) {
        if (lines.isEmpty()) {
            headers.remove(name);
        } else {
            headers.put(name, lines);
        }
    }

    private void change(@Nullable String name, @Nullable Object value, Runnable change) {
        if (name == null || isCommitted()) {
            change.run();
            return;
        }
        if (name.equalsIgnoreCase("Content-Length")) {
            declareLength(length(value));
        }
        change.run();
        note(name);
    }

    private static long length(@Nullable Object value) {
        try {
            return Long.parseLong(String.valueOf(value).strip());
        } catch (NumberFormatException none) {
            return -1;
        }
    }

    @Override
    public void setStatus(int newStatus) {
        if (!isCommitted()) {
            status = newStatus;
        }
        super.setStatus(newStatus);
    }

    @Override
    public void setHeader(String name, String value) {
        change(name, value, () -> super.setHeader(name, value));
    }

    @Override
    public void addHeader(String name, String value) {
        change(name, value, () -> super.addHeader(name, value));
    }

    @Override
    public void setIntHeader(String name, int value) {
        change(name, value, () -> super.setIntHeader(name, value));
    }

    @Override
    public void addIntHeader(String name, int value) {
        change(name, value, () -> super.addIntHeader(name, value));
    }

    @Override
    public void setDateHeader(String name, long date) {
        change(name, null, () -> super.setDateHeader(name, date));
    }

    @Override
    public void addDateHeader(String name, long date) {
        change(name, null, () -> super.addDateHeader(name, date));
    }

    @Override
    public void setContentLength(int length) {
        change("Content-Length", length, () -> super.setContentLength(length));
    }

    @Override
    public void setContentLengthLong(long length) {
        change("Content-Length", length, () -> super.setContentLengthLong(length));
    }

    @Override
    public void setContentType(String type) {
        change(CONTENT_TYPE, type, () -> super.setContentType(type));
    }

    @Override
    public void setCharacterEncoding(String charset) {
        change(CONTENT_TYPE, charset, () -> super.setCharacterEncoding(charset));
    }

    @Override
    public void setLocale(@Nullable Locale locale) {
        change(CONTENT_TYPE, locale, () -> super.setLocale(locale));
        if (!isCommitted()) {
            put("Content-Language", locale == null ? List.of() : List.of(locale.toLanguageTag()));
        }
    }

    @Override
    public void reset() {
        super.reset();
        status = super.getStatus();
        headers.clear();
        declareLength(-1);
    }
}
