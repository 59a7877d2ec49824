package dev.cupo.benchmarks;

import dev.cupo.http.Exchange;
import dev.cupo.http.route.RequestPath;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A GET with no server behind it, so that only Cupo's own work is timed. */
final class BareExchange implements Exchange {
    private final String path;
    private final Map<String, String> headers;

    /** What was written of headers, so that the JIT cannot leave that out. */
    int written;

    BareExchange(String path, Map<String, String> headers) {
        this.path = path;
        this.headers = headers;
    }

    @Override
    public String method() {
        return "GET";
    }

    @Override
    public RequestPath path() {
        return RequestPath.of(path, path);
    }

    @Override
    public String peer() {
        return "10.0.0.1";
    }

    @Override
    public @Nullable String header(String name) {
        return headers.get(name);
    }

    @Override
    public List<String> headerLines(String name) {
        String line = headers.get(name);
        return line == null ? List.of() : List.of(line);
    }

    @Override
    public @Nullable String queryString() {
        return null;
    }

    @Override
    public @Nullable String cookie(String name) {
        return null;
    }

    @Override
    public @Nullable String attribute(String name) {
        return null;
    }

    @Override
    public List<String> parameter(String name) {
        return List.of();
    }

    @Override
    public @Nullable String principal() {
        return null;
    }

    @Override
    public boolean hasRole(String role) {
        return false;
    }

    @Override
    public boolean identifiesLater() {
        return false;
    }

    @Override
    public Collection<String> responseHeader(String name) {
        return List.of();
    }

    @Override
    public void setHeader(String name, String value) {
        written += value.length();
    }

    @Override
    public void removeHeaders(Collection<String> names) {}
}
