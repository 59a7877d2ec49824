package dev.cupo.http;

import dev.cupo.Account;
import dev.cupo.http.idempotency.Claims;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.RequestPath;
import dev.cupo.limit.Limit;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One request's way through the limits. Adapters call its stages in order, and send any {@link Reply} in the place of
 * the application's response:
 *
 * <ol>
 *   <li>{@link #approach}, on a server that calls Cupo ahead of its authentication, applies the limits by address;
 *   <li>{@link #enter}, in each filter, applies the limits whose paths match;
 *   <li>{@link #identify}, after a JAX-RS application's own filters, applies the annotations; {@link #conclude} stands
 *       in for it if the request is answered before that;
 *   <li>the application uses its {@link #admission};
 *   <li>{@link #settle}, when the response is complete.
 * </ol>
 *
 * <p>Over all stages the order is: the limits that count replays, the {@link Screening}, the other limits. A request
 * with nothing to be screened for has all of a stage's limits decided in one step.
 */
public final class Passage {
    private final WebPolicy web;
    private final Account account;
    private final RequestFacts facts;
    private final Reckoning reckoning;
    private final Screening screening;
    private final Agenda agenda;
    private final Admission admission;

    Passage(WebPolicy web, Account account, Claims claims, Exchange exchange) {
        this.web = web;
        this.account = account;
        this.facts = new RequestFacts(web, exchange);
        this.reckoning = new Reckoning(web, account, facts);
        this.screening = new Screening(web, claims, facts, reckoning);
        this.agenda = new Agenda(web, account, facts, screening);
        this.admission = new RequestAdmission(account, facts, agenda, reckoning);
    }

    /** Applies those of the selected limits by address whose paths match. A later stage does not charge them again. */
    public Optional<Reply> approach(Exchange exchange, Predicate<Limit> selected) {
        return stage(() -> {
            RequestPath path = exchange.path();
            for (Match<Limit> match : match(exchange, path)) {
                if (web.isByAddress(match.value().name()) && selected.test(match.value())) {
                    agenda.meetEarly(match);
                }
            }
            agenda.approached();
            return reckoning.announce(account.decide()).map(reply -> {
                // Now that nobody else will read the body, it can tell whether a tool call needs its own kind of reply.
                screening.enter(exchange, path);
                return facts.tool() == null
                        ? reply
                        : reckoning.render(reckoning.refusal().orElseThrow());
            });
        });
    }

    /** For a filter that applies nothing, but that may be the last before a JAX-RS runtime. */
    public void prepare(Exchange exchange) {
        facts.enter(exchange);
        screening.prepare(exchange);
    }

    /** Applies those of the selected limits whose paths match, and whatever else is this filter's duty. */
    public Optional<Reply> enter(Exchange exchange, Predicate<Limit> selected, Duty duty) {
        return stage(() -> {
            RequestPath path = exchange.path();
            facts.enter(exchange);
            screening.enter(exchange, path);
            for (Match<Limit> match : match(exchange, path)) {
                if (selected.test(match.value())) {
                    agenda.meet(match);
                }
            }
            return climb(() -> screening.pass(duty));
        });
    }

    /** The request was answered before it reached the filter that applies the selected limits. */
    public void bypassed(Exchange exchange, Predicate<Limit> selected) {
        if (facts.isPreflight()) {
            return;
        }
        for (Match<Limit> match : web.router().match(exchange.method(), exchange.path(), null)) {
            if (selected.test(match.value())
                    && !agenda.hasMetEarly(match.value().name())) {
                web.bypasses().report(match.value());
            }
        }
    }

    private List<Match<Limit>> match(Exchange exchange, RequestPath path) {
        List<Match<Limit>> matches = web.router().match(exchange.method(), path, facts.tool());
        facts.matched(matches);
        for (Match<Limit> free : web.freeFor(exchange.method(), path, facts.tool())) {
            account.excuse(free.value().name());
        }
        return matches;
    }

    /**
     * Applies the limits that waited to know the caller, and these, whatever their paths.
     *
     * @param idempotency the rule that the resource names, if any
     */
    public Optional<Reply> identify(Identity identity, List<String> limits, @Nullable String idempotency) {
        return stage(() -> {
            facts.identify(identity);
            screening.identify(idempotency);
            agenda.callerIsKnown();
            limits.forEach(agenda::meet);
            return climb(screening::passIdentified);
        });
    }

    /** Applies the limits that still wait to know the caller, with the facts as they are. */
    public Optional<Reply> conclude() {
        if (!agenda.awaitsCaller() && !screening.isAhead()) {
            return Optional.empty();
        }
        return stage(() -> {
            facts.forgetStaleResolution();
            agenda.callerIsKnown();
            return climb(screening::passUnidentified);
        });
    }

    /** The order of every stage. */
    private Optional<Reply> climb(Supplier<Optional<Reply>> screen) {
        Optional<Reply> reply = decideOrFail().or(screen);
        return reply.isEmpty() && agenda.resume() ? decideOrFail().or(this::formFault) : reply;
    }

    private Optional<Reply> decideOrFail() {
        RuntimeException failure = agenda.takeFailure();
        Optional<Reply> reply = reckoning.announce(account.decide());
        if (failure != null && reply.isEmpty()) {
            throw failure;
        }
        return reply;
    }

    private Optional<Reply> formFault() {
        return Optional.ofNullable(facts.formFault()).map(reckoning::answer);
    }

    /** Runs a stage, unless the request is over: an error page is not limited again. */
    private Optional<Reply> stage(Supplier<Optional<Reply>> stage) {
        return reckoning.read(() -> {
            Optional<Reply> reply = reckoning.isSettled() ? Optional.empty() : stage.get();
            if (reply.isPresent()) {
                agenda.clear();
                screening.abort();
            }
            return reply;
        });
    }

    /** The request's account, for the application. */
    public Admission admission() {
        return admission;
    }

    /** Puts the rate headers back on a response that may have lost them. */
    public void restoreHeaders() {
        reckoning.locked(reckoning::writeHeaders);
    }

    /** Brings the rate headers into line with the response's status, on which it may depend what counts. */
    public void foresee(int status) {
        reckoning.foresee(status);
    }

    /** Ends the request: frees its slots, and counts or gives back what depends on its status. Repeats do nothing. */
    public void settle(int status) {
        reckoning.settle(status);
    }
}
