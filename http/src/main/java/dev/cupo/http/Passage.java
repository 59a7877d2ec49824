package dev.cupo.http;

import dev.cupo.Account;
import dev.cupo.Facts;
import dev.cupo.Standing;
import dev.cupo.Verdict;
import dev.cupo.errors.Refusal;
import dev.cupo.http.idempotency.Claims;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.RequestPath;
import dev.cupo.policy.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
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
 *   <li>the application uses it as an {@link Admission};
 *   <li>{@link #settle}, when the response is complete.
 * </ol>
 *
 * <p>A limit that needs a fact which only {@link #identify} may know, such as the principal, waits for that stage if it
 * is sure to come: strangers at a user's address must not get the user refused. Else it is applied at once, and revised
 * should the stage come after all.
 *
 * <p>Over all stages the order is: the limits that count replays, the {@link Screening}, the other limits. A request
 * with nothing to be screened for has all of a stage's limits decided in one step.
 */
public final class Passage implements Admission {
    private static final int OK = 200;

    private final WebPolicy web;
    private final Account account;
    private final RequestFacts facts;
    private final Screening screening;

    /** Not a monitor, because a stage may wait for a store. */
    private final Lock lock = new ReentrantLock();

    private List<Match<Limit>> provisional = List.of();

    /** The limits that wait for the screening, because they leave replays free. */
    private List<Runnable> behindScreening = List.of();

    private int status = OK;
    private @Nullable Verdict refusal;
    private @Nullable RuntimeException failure;
    private boolean approached;
    private boolean identified;
    private boolean settled;

    Passage(WebPolicy web, Account account, Claims claims, Exchange exchange) {
        this.web = web;
        this.account = account;
        this.facts = new RequestFacts(web, exchange);
        this.screening = new Screening(this, web, claims, facts);
    }

    /** Applies those of the selected limits by address whose paths match. A later stage does not charge them again. */
    public Optional<Reply> approach(Exchange exchange, Predicate<Limit> selected) {
        return stage(() -> {
            RequestPath path = exchange.path();
            for (Match<Limit> match : match(exchange, path)) {
                String limit = match.value().name();
                if (web.isByAddress(limit) && selected.test(match.value())) {
                    facts.focus(match);
                    attempt(() -> add(limit));
                }
            }
            approached = true;
            return decide().map(reply -> {
                // Now that nobody else will read the body, it can tell whether a tool call needs its own kind of reply.
                screening.enter(exchange, path);
                return facts.tool() == null ? reply : render(refusal().orElseThrow());
            });
        });
    }

    /** For a filter that applies nothing, but that may be the last before a JAX-RS runtime. */
    public void prepare(Exchange exchange) {
        facts.enter(exchange);
        screening.prepare(exchange);
    }

    /** Applies those of the selected limits whose paths match. */
    public Optional<Reply> enter(Exchange exchange, Predicate<Limit> selected) {
        return enter(exchange, selected, Duty.LIMITS);
    }

    /** Applies those of the selected limits whose paths match, and whatever else is this filter's duty. */
    public Optional<Reply> enter(Exchange exchange, Predicate<Limit> selected, Duty duty) {
        return stage(() -> {
            RequestPath path = exchange.path();
            facts.enter(exchange);
            if (!isPreflight()) {
                screening.enter(exchange, path);
            }
            for (Match<Limit> match : match(exchange, path)) {
                if (selected.test(match.value())) {
                    meet(match);
                }
            }
            return climb(() -> screening.pass(duty));
        });
    }

    private List<Match<Limit>> match(Exchange exchange, RequestPath path) {
        List<Match<Limit>> matches = web.router().match(exchange.method(), path, facts.tool());
        facts.matched(matches);
        for (Match<Limit> free : web.freeFor(exchange.method(), path, facts.tool())) {
            account.excuse(free.value().name());
        }
        return matches;
    }

    /** The order of every stage. */
    private Optional<Reply> climb(Supplier<Optional<Reply>> screen) {
        return decideOrFail().or(screen).or(this::applyBehindScreening);
    }

    private void putBehindScreening(Runnable addition) {
        if (behindScreening.isEmpty()) {
            behindScreening = new ArrayList<>();
        }
        behindScreening.add(addition);
    }

    private Optional<Reply> applyBehindScreening() {
        if (behindScreening.isEmpty() || screening.isAhead()) {
            return Optional.empty();
        }
        List<Runnable> additions = behindScreening;
        behindScreening = List.of();
        additions.forEach(Runnable::run);
        return decideOrFail();
    }

    private boolean waitsForScreening(Limit limit) {
        return screening.isAhead() && limit.counting().replaysFree();
    }

    private void meet(Match<Limit> match) {
        if (waitsForScreening(match.value())) {
            putBehindScreening(() -> meet(match));
        } else if (!attempt(() -> add(match)) && !identified) {
            keepForLater(match);
        }
    }

    private void meet(String limit) {
        if (waitsForScreening(web.policy().limit(limit))) {
            putBehindScreening(() -> meet(limit));
        } else {
            facts.focus(null);
            attempt(() -> add(limit));
        }
    }

    private void add(Match<Limit> match) {
        String limit = match.value().name();
        facts.focus(match);
        add(limit);
        if (facts.wasProvisional() && !identified && !isPreflight()) {
            keepForLater(match);
            if (facts.exchange().identifiesLater()) {
                account.postpone(limit);
            }
        }
    }

    private void add(String limit) {
        if (isPreflight()) {
            account.addPreflight(limit, facts);
        } else if (approached && web.isByAddress(limit)) {
            // An override may name the user, who is known only now.
            revise(limit);
        } else {
            account.add(limit, facts, Account.OWN_COST);
        }
    }

    private void revise(String limit) {
        if (account.revise(limit, facts)) {
            web.headers().remove(facts.exchange());
        }
    }

    /** Holds back the resolver's failure, so that the request still counts in the limits that do not need it. */
    private boolean attempt(Runnable addition) {
        try {
            addition.run();
            return true;
        } catch (RuntimeException e) {
            failure = e;
            return false;
        }
    }

    private Optional<Reply> decideOrFail() {
        RuntimeException held = failure;
        Optional<Reply> reply = decide();
        // A stage that is still to come meets the same failure, and there the application's exception mappers see it.
        if (held != null && reply.isEmpty() && (identified || !facts.exchange().identifiesLater())) {
            throw held;
        }
        return reply;
    }

    private void keepForLater(Match<Limit> match) {
        if (provisional.isEmpty()) {
            provisional = new ArrayList<>();
        }
        provisional.add(match);
    }

    /** Applies the limits that waited to know the caller, and these, whatever their paths. */
    public Optional<Reply> identify(Identity identity, List<String> limits) {
        return identify(identity, limits, null);
    }

    /** As {@link #identify(Identity, List)}, for a resource that may name an idempotency rule. */
    public Optional<Reply> identify(Identity identity, List<String> limits, @Nullable String idempotency) {
        return stage(() -> {
            identified = true;
            facts.identify(identity);
            screening.identify(isPreflight() ? null : idempotency);
            reviseProvisional();
            limits.forEach(this::meet);
            return climb(screening::passIdentified);
        });
    }

    /** Applies the limits that still wait to know the caller, with the facts as they are. */
    public Optional<Reply> conclude() {
        boolean waiting = !provisional.isEmpty() && facts.exchange().identifiesLater();
        if (!waiting && !screening.isAhead()) {
            return Optional.empty();
        }
        return stage(() -> {
            identified = true;
            facts.forgetStaleResolution();
            reviseProvisional();
            return climb(screening::passUnidentified);
        });
    }

    private void reviseProvisional() {
        List<Match<Limit>> waiting = provisional;
        provisional = List.of();
        for (Match<Limit> match : waiting) {
            facts.focus(match);
            attempt(() -> revise(match.value().name()));
        }
    }

    private boolean isPreflight() {
        Exchange exchange = facts.exchange();
        return exchange.method().equals("OPTIONS")
                && exchange.header("Origin") != null
                && exchange.header("Access-Control-Request-Method") != null;
    }

    /** Runs a stage, unless the request is over: an error page is not limited again. */
    private Optional<Reply> stage(Supplier<Optional<Reply>> stage) {
        lock.lock();
        try {
            Optional<Reply> reply = settled ? Optional.empty() : stage.get();
            if (reply.isPresent()) {
                provisional = List.of();
                behindScreening = List.of();
                screening.abort();
            }
            return reply;
        } finally {
            lock.unlock();
        }
    }

    private Optional<Reply> decide() {
        Verdict verdict = account.decide().orElse(null);
        refusal = verdict;
        failure = null;
        if (verdict == null) {
            writeHeaders();
            return Optional.empty();
        }
        provisional = List.of();
        web.headers().remove(facts.exchange());
        screening.removeHeader();
        writeHeaders();
        return Optional.of(render(Refusals.describe(verdict)));
    }

    Reply render(Refusal refused) {
        return web.refusals().reply(refused, facts, web.headers().names());
    }

    /** Answers with an error that is no limit's refusal, so it counts as the application's own answer would. */
    Reply answer(Refusal error) {
        foresee(error.status());
        if (facts.tool() != null) {
            settle(error.status());
        }
        return render(error);
    }

    Reply answer(Reply replay) {
        foresee(replay.status());
        return replay;
    }

    /** The refusal that stands: one that the application has not answered in its own way. */
    Optional<Refusal> refusal() {
        return read(() -> Optional.ofNullable(refusal)).map(Refusals::describe);
    }

    /** Ends a tool call whose result counts as this status, whatever the HTTP status is. */
    void settleTool(int resultStatus) {
        locked(() -> {
            if (!settled) {
                refusal = null;
                status = resultStatus;
                writeHeaders();
                settle(resultStatus);
            }
        });
    }

    /** What a response with this HTTP status counts as; empty if it is Cupo's refusal. */
    OptionalInt countedAs(int httpStatus) {
        return read(() -> {
            boolean isTool = facts.tool() != null;
            return refusal != null && (isTool || httpStatus >= 400)
                    ? OptionalInt.empty()
                    : OptionalInt.of(isTool && settled ? status : httpStatus);
        });
    }

    private void writeHeaders() {
        web.headers().write(facts.exchange(), account.shown(), refusal, status);
        if (refusal == null) {
            screening.writeHeader();
        }
    }

    /** Puts the rate headers back on a response that may have lost them. */
    public void restoreHeaders() {
        locked(this::writeHeaders);
    }

    /** Brings the rate headers into line with the response's status, on which it may depend what counts. */
    public void foresee(int newStatus) {
        if (newStatus == status || settled) {
            return;
        }
        locked(() -> {
            status = newStatus;
            if (refusal != null && newStatus < 400) {
                // The application caught the refusal, and answers in its own way.
                refusal = null;
            }
            writeHeaders();
        });
    }

    /** Ends the request: frees its slots, and counts or gives back what depends on its status. Repeats do nothing. */
    public void settle(int finalStatus) {
        locked(() -> {
            if (!settled) {
                settled = true;
                account.settle(finalStatus);
            }
        });
    }

    @Override
    public void require(Facts extra, String... limits) {
        locked(() -> demand(Account.OWN_COST, extra, limits));
    }

    @Override
    public void require(long cost, Facts extra, String... limits) {
        locked(() -> demand(cost > 0 ? cost : Account.BAD_COST, extra, limits));
    }

    private void demand(long cost, Facts extra, String... limits) {
        if (settled) {
            throw new IllegalStateException("The response is complete. Outside a request, use a Limiter.");
        }
        List.of(limits).forEach(web.policy()::limit);
        facts.focus(null);
        facts.forgetStaleResolution();
        for (String limit : limits) {
            account.add(limit, extra.or(facts), cost);
        }
        Optional<Reply> reply = decide();
        if (reply.isPresent()) {
            throw new RefusedException(
                    Objects.requireNonNull(refusal).reported().limit().name(), reply.get());
        }
        Refusal unreadForm = facts.formFault();
        if (unreadForm != null) {
            throw new RefusedException(unreadForm.label(), answer(unreadForm));
        }
    }

    @Override
    public void refund(String limit) {
        locked(() -> {
            account.refund(limit);
            writeHeaders();
        });
    }

    @Override
    public void reset(String limit) {
        locked(() -> {
            account.reset(limit, facts);
            writeHeaders();
        });
    }

    @Override
    public Set<String> unchecked() {
        return standings().stream()
                .filter(Standing::unchecked)
                .map(standing -> standing.limit().name())
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public List<Standing> standings() {
        return read(() -> List.copyOf(account.standings()));
    }

    @Override
    public Facts facts() {
        return facts.withAliases();
    }

    private <T> T read(Supplier<T> state) {
        lock.lock();
        try {
            return state.get();
        } finally {
            lock.unlock();
        }
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
