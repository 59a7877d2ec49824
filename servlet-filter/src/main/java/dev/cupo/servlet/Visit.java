package dev.cupo.servlet;

import dev.cupo.http.Admission;
import dev.cupo.http.Duty;
import dev.cupo.http.Identity;
import dev.cupo.http.Passage;
import dev.cupo.http.Reply;
import dev.cupo.http.body.Entity;
import dev.cupo.limit.Limit;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One request, over all its dispatches: which filters it has met, and what each is to do with it. */
final class Visit {
    static final String ADMISSION = Admission.class.getName();

    static final String ATTRIBUTE = Visit.class.getName();

    /** The limits that a request is spared. */
    record Exemption(Predicate<Limit> limits) {
        static final String ATTRIBUTE = Exemption.class.getName();
    }

    private final ServletRequest origin;
    private final Installation installation;
    private final ServletExchange first;
    private final Passage passage;
    private final Lifespan lifespan;
    private final List<String> met = new ArrayList<>(2);
    private ServletExchange latest;

    private Visit(
            ServletRequest origin, Installation installation, ServletExchange first, HttpServletResponse response) {
        Arrival arrival = Arrival.of(origin, installation);
        this.origin = origin;
        this.installation = installation;
        this.first = first;
        this.latest = first;
        this.passage = arrival != null ? arrival.passage() : installation.gate().open(first);
        this.lifespan =
                new Lifespan(passage, response, installation, arrival != null && arrival.awaitsServersVerdict());
        if (arrival != null) {
            arrival.handOverTo(lifespan, response.getStatus());
        }
    }

    /** The visit that an earlier filter or dispatch began, if any. */
    static @Nullable Visit of(ServletRequest request, Installation installation) {
        return request.getAttribute(ATTRIBUTE) instanceof Visit visit && visit.installation == installation
                ? visit
                : null;
    }

    static Visit begin(
            ServletRequest request, HttpServletResponse response, Installation installation, ServletExchange exchange) {
        Visit visit = new Visit(request, installation, exchange, response);
        request.setAttribute(ATTRIBUTE, visit);
        request.setAttribute(ADMISSION, visit.passage.admission());
        return visit;
    }

    Passage passage() {
        return passage;
    }

    Lifespan lifespan() {
        return lifespan;
    }

    /** Applies a filter's limits the first time that the request meets it: by a forward, if one rewrote the URL. */
    Optional<Reply> enter(String filter, ServletExchange exchange, DispatcherType dispatch) {
        if (dispatch == DispatcherType.ERROR || dispatch == DispatcherType.INCLUDE || met.contains(filter)) {
            passage.restoreHeaders();
            return Optional.empty();
        }
        if (filter.equals(Lineup.CLOSER) && !installation.lineup().needsCloser(exchange)) {
            return Optional.empty();
        }
        met.add(filter);
        latest = exchange;
        try {
            if (filter.equals(Lineup.OPENER)) {
                passage.prepare(exchange);
                return mayUpgrade(exchange)
                        ? passage.approach(exchange, selection(Lineup.AUTOMATIC))
                        : Optional.empty();
            }
            return passage.enter(
                    exchange, selection(filter), installation.lineup().duty(filter, met, exchange));
        } finally {
            lifespan.adoptTap(exchange);
        }
    }

    /** A server's own filter may take a WebSocket handshake before the automatic one sees it. */
    private static boolean mayUpgrade(ServletExchange exchange) {
        return exchange.header("Sec-WebSocket-Key") != null;
    }

    /** The stage that follows the application's filters, for a request that they may have wrapped. */
    Optional<Reply> identify(HttpServletRequest request) {
        return identify(new ServletExchange(request, first.response(), installation), null, List.of(), null);
    }

    /** The stage that follows a framework's own authentication. */
    Optional<Reply> identify(
            Identity identity, @Nullable Entity entity, List<String> limits, @Nullable String idempotency) {
        ServletExchange exchange = missedAutomatic() ? first : latest;
        exchange.readThrough(entity);
        try {
            return catchUp().or(() -> passage.identify(identity, limits, idempotency));
        } finally {
            exchange.readThrough(null);
        }
    }

    /** A framework is answering a request that may not have reached a resource. */
    Optional<Reply> concludeInFramework() {
        Optional<Reply> refusal = Optional.empty();
        if (missedAutomatic()) {
            met.add(Lineup.AUTOMATIC);
            refusal = passage.enter(first, selection(Lineup.AUTOMATIC), Duty.LIMITS);
        }
        return refusal.or(passage::conclude);
    }

    private Optional<Reply> catchUp() {
        return missedAutomatic() ? enter(Lineup.AUTOMATIC, first, DispatcherType.REQUEST) : Optional.empty();
    }

    private Predicate<Limit> selection(String filter) {
        Predicate<Limit> selection = installation.declarations().selection(filter);
        return origin.getAttribute(Exemption.ATTRIBUTE) instanceof Exemption exemption
                ? selection.and(exemption.limits.negate())
                : selection;
    }

    /** A JAX-RS runtime that is itself a filter answers before the request reaches the automatic one. */
    private boolean missedAutomatic() {
        return met.contains(Lineup.OPENER) && !met.contains(Lineup.AUTOMATIC);
    }

    Optional<Reply> conclude() {
        if (lifespan.isAsynchronous()) {
            return Optional.empty();
        }
        // With a second filter met, it may have been Cupo that answered.
        if (met.size() == 1 && missedAutomatic()) {
            passage.bypassed(first, selection(Lineup.AUTOMATIC));
        }
        return passage.conclude();
    }

    /** Applies the limits that still wait to know the caller of a request that has thrown. */
    Optional<Reply> concludeAfter(Exception failure) {
        try {
            return conclude();
        } catch (RuntimeException another) {
            // A resolver's failure is remembered, so it may be the very same.
            if (!another.equals(failure)) {
                failure.addSuppressed(another);
            }
            return Optional.empty();
        }
    }
}
