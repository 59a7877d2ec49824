package dev.cupo.http;

import dev.cupo.http.body.Entity;
import dev.cupo.http.response.Outlet;
import dev.cupo.http.route.RequestPath;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A request and its response, as a container adapter presents them. No method throws on malformed input. */
public interface Exchange extends Identity {
    String method();

    RequestPath path();

    /** The path as it was sent. */
    default String rawPath() {
        return path().toString();
    }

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

    /** A parameter's values as the container has them, for a request whose body Cupo has no need or no chance to read. */
    List<String> parameter(String name);

    /** Null if this layer cannot hand a body back once it has been read. */
    default @Nullable Entity entity() {
        return null;
    }

    /** Makes any attempt to read the body throw this. */
    default void withholdBody(RefusedException refusal) {}

    /** Takes one field or file of a form. */
    interface FieldVisitor {
        void visit(String description, long size, InputStream content) throws IOException;
    }

    /** Visits a form that the container parsed before Cupo could read it. */
    default void visitParsedForm(FieldVisitor visitor) throws IOException {}

    /** Puts an outlet before those that the application's response goes through, and sees that it is ended. */
    default void tap(UnaryOperator<Outlet> outlet) {
        throw new UnsupportedOperationException("This layer cannot see the response's body");
    }

    /** Whether the request is on its way to a layer that will call {@link Passage#identify}. */
    boolean identifiesLater();

    /** The lines of a header that the response has so far. */
    Collection<String> responseHeader(String name);

    /** Sets a header of the response, unless that is committed. */
    void setHeader(String name, String value);

    /** Takes headers off the response. It may drop whatever body is buffered. */
    void removeHeaders(Collection<String> names);
}
