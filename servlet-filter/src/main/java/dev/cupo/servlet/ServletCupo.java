package dev.cupo.servlet;

import dev.cupo.Cupo;
import dev.cupo.http.Admission;
import dev.cupo.http.Identity;
import dev.cupo.http.Passage;
import dev.cupo.http.RefusedException;
import dev.cupo.http.Reply;
import dev.cupo.http.body.Entity;
import dev.cupo.policy.Limit;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reaches Cupo from servlet code. */
public final class ServletCupo {
    private ServletCupo() {}

    /**
     * The application's engine, which the container closes. Once it has started, it is also the context attribute
     * {@code dev.cupo.Cupo}.
     */
    public static Cupo of(ServletContext context) {
        return Installation.of(context).gate().cupo();
    }

    /**
     * The request's account, which is also the request attribute {@code dev.cupo.http.Admission}.
     *
     * @throws IllegalStateException if the request has not passed {@link RateLimitFilter}
     */
    public static Admission admission(ServletRequest request) {
        return visit(request::getAttribute).passage();
    }

    /** For adapters: the stage that comes after a framework's own authentication; see {@link Passage#identify}. */
    public static Optional<Reply> identify(ServletRequest request, Identity identity, List<String> limits) {
        return visit(request::getAttribute).identify(identity, null, limits, null);
    }

    /** The same, for a framework that has taken over the body, and whose handler may name an idempotency rule. */
    public static Optional<Reply> identify(
            Function<String, @Nullable Object> attributes,
            Identity identity,
            Entity entity,
            List<String> limits,
            @Nullable String idempotency) {
        return visit(attributes).identify(identity, entity, limits, idempotency);
    }

    /** For adapters: a framework is about to answer the request with these attributes; see {@link Passage#conclude}. */
    public static Optional<Reply> conclude(Function<String, @Nullable Object> attributes) {
        return attributes.apply(Visit.ATTRIBUTE) instanceof Visit visit
                ? visit.concludeInFramework()
                : Optional.empty();
    }

    /** For adapters: spares a request these limits, in the filters that it has yet to meet. */
    public static void exempt(ServletRequest request, Predicate<Limit> limits) {
        request.setAttribute(Visit.Exemption.ATTRIBUTE, new Visit.Exemption(limits));
    }

    /** For adapters: answers in the application's place. */
    public static void send(Reply reply, HttpServletResponse response) throws IOException {
        Responses.send(reply, response);
    }

    private static Visit visit(Function<String, @Nullable Object> attributes) {
        if (attributes.apply(Visit.ATTRIBUTE) instanceof Visit visit) {
            return visit;
        }
        throw new IllegalStateException("The request has not passed " + RateLimitFilter.class.getName()
                + ". Where the container runs no initializers, register it.");
    }

    /** Sends a refusal that cannot propagate to the filter: on an asynchronous thread, or from an exception handler. */
    public static void send(RefusedException refusal, HttpServletResponse response) throws IOException {
        Responses.send(refusal.reply(), response);
    }
}
