package dev.cupo.http;

import dev.cupo.http.route.RequestPath;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request and its response, as a container adapter presents them. No method throws on malformed input. */
public interface Exchange extends Identity {
    String method();

    RequestPath path();

    /** The address of the socket's other end. */
    String peer();

    /** The first line of a header. */
    @Nullable
    String header(String name);

    List<String> headerLines(String name);

    /** Not decoded. */
    @Nullable
    String queryString();

    @Nullable
    String cookie(String name);

    @Nullable
    String attribute(String name);

    @Nullable
    String formField(String name);

    /** Whether the request is on its way to a layer that will call {@link Passage#identify}. */
    boolean identifiesLater();

    /** The lines of a header that the response has so far. */
    Collection<String> responseHeader(String name);

    /** Sets a header of the response, unless that is committed. */
    void setHeader(String name, String value);

    /** Takes headers off the response. It may drop whatever body is buffered. */
    void removeHeaders(Collection<String> names);
}
