package dev.cupo.servlet;

import dev.cupo.http.Identity;
import dev.cupo.http.Passage;
import dev.cupo.http.Reply;
import dev.cupo.http.body.Entity;
import dev.cupo.limit.Limit;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the modules that stand on the filter, such as cupo-jaxrs, ask of it during a request. Not for applications. */
public final class Bridge {
    private Bridge() {}

    /** The stage that comes after the application's filters have authenticated; see {@link Passage#identify}. */
    public static Optional<Reply> identify(HttpServletRequest request) {
        return visit(request::getAttribute).identify(request);
    }

    /** The same, for a framework that has the caller and the body, and whose handler may name an idempotency rule. */
    public static Optional<Reply> identify(
            Function<String, @Nullable Object> attributes,
            Identity identity,
            Entity entity,
            List<String> limits,
            @Nullable String idempotency) {
        return visit(attributes).identify(identity, entity, limits, idempotency);
    }

    /** A framework is about to answer the request with these attributes; see {@link Passage#conclude}. */
    public static Optional<Reply> conclude(Function<String, @Nullable Object> attributes) {
        return attributes.apply(Visit.ATTRIBUTE) instanceof Visit visit
                ? visit.concludeInFramework()
                : Optional.empty();
    }

    /** Spares a request these limits, in the filters that it has yet to meet. */
    public static void exempt(ServletRequest request, Predicate<Limit> limits) {
        request.setAttribute(Visit.Exemption.ATTRIBUTE, new Visit.Exemption(limits));
    }

    /** Answers in the application's place. */
    public static void send(Reply reply, HttpServletResponse response) throws IOException {
        Responses.send(reply, response);
    }

    static Visit visit(Function<String, @Nullable Object> attributes) {
        if (attributes.apply(Visit.ATTRIBUTE) instanceof Visit visit) {
            return visit;
        }
        throw new IllegalStateException("The request has not passed " + RateLimitFilter.class.getName()
                + ". Where the container runs no initializers, register it.");
    }

    /** The name of the request's servlet; empty if none is mapped. */
    public static String servletName(HttpServletRequest request) {
        HttpServletMapping mapping = request.getHttpServletMapping();
        return mapping == null ? "" : Objects.requireNonNullElse(mapping.getServletName(), "");
    }
}
