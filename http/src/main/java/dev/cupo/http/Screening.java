package dev.cupo.http;

import dev.cupo.errors.Refusal;
import dev.cupo.http.body.BodyException;
import dev.cupo.http.idempotency.Claim;
import dev.cupo.http.idempotency.Claims;
import dev.cupo.http.idempotency.IdempotencyKey;
import dev.cupo.http.idempotency.IdempotencyRule;
import dev.cupo.http.idempotency.Outcome;
import dev.cupo.http.idempotency.Recorder;
import dev.cupo.http.mcp.McpEndpoints;
import dev.cupo.http.mcp.ToolOutlet;
import dev.cupo.http.response.Substitute;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.RequestPath;
import dev.cupo.http.size.Maxima;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What stands between a request's limits that count replays and its other limits: its sizes, then its idempotency
 * claim. On the way to a JAX-RS resource both wait for {@link Passage#identify}, the claim because it must follow
 * authentication, and a size error because the limits that are decided there must count it.
 */
final class Screening {

    private final WebPolicy web;
    private final Claims claims;
    private final RequestFacts facts;
    private final Reckoning reckoning;

    private boolean soughtTool;
    private boolean watchingTool;
    private boolean measured;
    private @Nullable Maxima maxima;
    private @Nullable Refusal error;
    private @Nullable Match<IdempotencyRule> match;
    private @Nullable IdempotencyRule rule;
    private boolean mayClaim;
    private @Nullable Claim claim;

    private boolean over;

    Screening(WebPolicy web, Claims claims, RequestFacts facts, Reckoning reckoning) {
        this.web = web;
        this.claims = claims;
        this.facts = facts;
        this.reckoning = reckoning;
    }

    /** Finds the request's tool call and its rules, as a filter sees it. */
    void enter(Exchange exchange, RequestPath path) {
        if (!web.screens() || over || facts.isPreflight()) {
            return;
        }
        String method = exchange.method();
        if (!soughtTool && web.mcp().receives(method, path) && exchange.entity() != null) {
            soughtTool = true;
            try {
                facts.callsTool(McpEndpoints.callIn(facts.body()));
            } catch (BodyException e) {
                error = e.refusal();
            }
        }
        maxima = measured ? null : web.sizes().match(method, path, facts.tool());
        match = web.idempotency().match(method, path, facts.tool());
        rule = match == null ? null : match.value();
        boolean hasKey = hasKey(exchange);
        mayClaim = rule != null ? rule.concerns(hasKey) : hasKey && exchange.identifiesLater();
    }

    private boolean hasKey(Exchange exchange) {
        return !web.idempotency().isEmpty() && exchange.header(IdempotencyKey.HEADER) != null;
    }

    /** Taps the response now, while that is still possible, if a JAX-RS resource may turn out to need it. */
    void prepare(Exchange exchange) {
        if (web.screens() && web.hasResources() && (hasKey(exchange) || mayCallTool(exchange))) {
            exchange.tap(UnaryOperator.identity());
        }
    }

    private boolean mayCallTool(Exchange exchange) {
        return !web.mcp().isEmpty() && web.mcp().receives(exchange.method(), exchange.path());
    }

    /** Whether the request has something here still to pass. */
    boolean isAhead() {
        return maxima != null || error != null || mayClaim;
    }

    /** Does a filter's share. */
    Optional<Reply> pass(Duty duty) {
        if (!web.screens() && facts.formFault() == null) {
            return Optional.empty();
        }
        Exchange exchange = facts.exchange();
        measure(duty != Duty.LIMITS);
        if (duty == Duty.ALL || exchange.identifiesLater()) {
            prepare(exchange);
        }
        if (duty == Duty.ALL) {
            watchTool();
        }
        if (!isAhead()) {
            return Optional.empty();
        }
        if (exchange.identifiesLater()) {
            if (error != null && !facts.body().isIntact()) {
                exchange.withholdBody(new RefusedException(error.label(), reckoning.render(error)));
            }
            return Optional.empty();
        }
        return duty == Duty.ALL || error != null ? finish(mayClaim, false) : Optional.empty();
    }

    /** Takes in the resource's own rule, if it names one, which beats any whose paths match. */
    void identify(@Nullable String annotated) {
        if (annotated != null && !facts.isPreflight()) {
            rule = web.idempotency().named(annotated);
        }
        mayClaim = !over && rule != null && rule.concerns(hasKey(facts.exchange()));
    }

    /** Does the rest, now that the caller is known. */
    Optional<Reply> passIdentified() {
        measure(true);
        watchTool();
        return finish(mayClaim, true);
    }

    /** Does the rest for a request that never reached the application's handler, and so gets no replay. */
    Optional<Reply> passUnidentified() {
        return finish(false, true);
    }

    private void measure(boolean sizesAreDue) {
        if (sizesAreDue && maxima != null) {
            if (error == null) {
                String query = facts.exchange().queryString();
                error = maxima.check(facts.body(), parameter -> QueryString.all(query, parameter));
            }
            maxima = null;
            measured = true;
        }
        if (error == null) {
            error = facts.formFault();
        }
    }

    private void watchTool() {
        if (facts.tool() != null && !watchingTool) {
            watchingTool = true;
            facts.exchange().tap(next -> new ToolOutlet(next, new ToolRun(reckoning)));
        }
    }

    private Optional<Reply> finish(boolean claiming, boolean inFramework) {
        Refusal found = error;
        end();
        if (found != null) {
            return Optional.of(reckoning.answer(found));
        }
        return claiming && rule != null ? claim(rule, inFramework) : Optional.empty();
    }

    private Optional<Reply> claim(IdempotencyRule applied, boolean inFramework) {
        Exchange exchange = facts.exchange();
        over = true;
        facts.focus(match);
        Outcome outcome = claims.admit(applied, exchange, facts.withAliases(), facts.body());
        if (outcome instanceof Outcome.Refused refused) {
            return Optional.of(reckoning.answer(refused.refusal()));
        }
        if (outcome instanceof Outcome.Replay replay) {
            if (inFramework) {
                exchange.tap(next -> new Substitute(next, replay.response()));
            }
            reckoning.announceIdempotency("replayed");
            reckoning.foresee(replay.response().status());
            return Optional.of(replay.response());
        }
        if (outcome instanceof Outcome.First first) {
            claim = first.claim();
            exchange.tap(next -> new Recorder(next, first.claim(), web.headers().names(), reckoning::countedAs));
            reckoning.announceIdempotency("created");
        }
        return Optional.empty();
    }

    private void end() {
        maxima = null;
        error = null;
        mayClaim = false;
    }

    /** The application will not run. */
    void abort() {
        end();
        over = true;
        if (claim != null) {
            claim.free();
        }
    }
}
