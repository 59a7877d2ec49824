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
import java.util.stream.Stream;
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
 * <p>Over all stages the order is: the limits that count replays, the {@link Screening}, the other limits. A request
 * with nothing to be screened for has all of a stage's limits decided in one step.
 */
public final class Passage implements Admission {
    private static final int OK = 200;

    private final WebPolicy web;
    private final Account account;
    private final RequestFacts facts;
    private final Screening screening;
    private final Agenda agenda;

    /** Not a monitor, because a stage may wait for a store. */
    private final Lock lock = new ReentrantLock();

    private int status = OK;
    private @Nullable Verdict refusal;
    private boolean settled;

    Passage(WebPolicy web, Account account, Claims claims, Exchange exchange) {
        this.web = web;
        this.account = account;
        this.facts = new RequestFacts(web, exchange);
        this.screening = new Screening(this, web, claims, facts);
        this.agenda = new Agenda(web, account, facts, screening);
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
            return announce(account.decide()).map(reply -> {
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
            screening.enter(exchange, path);
            for (Match<Limit> match : match(exchange, path)) {
                if (selected.test(match.value())) {
                    agenda.meet(match);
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
        Optional<Reply> reply = announce(account.decide());
        if (failure != null && reply.isEmpty()) {
            throw failure;
        }
        return reply;
    }

    private Optional<Reply> formFault() {
        return Optional.ofNullable(facts.formFault()).map(this::answer);
    }

    /** Runs a stage, unless the request is over: an error page is not limited again. */
    private Optional<Reply> stage(Supplier<Optional<Reply>> stage) {
        lock.lock();
        try {
            Optional<Reply> reply = settled ? Optional.empty() : stage.get();
            if (reply.isPresent()) {
                agenda.clear();
                screening.abort();
            }
            return reply;
        } finally {
            lock.unlock();
        }
    }

    private Optional<Reply> announce(Optional<Verdict> decision) {
        Verdict verdict = decision.orElse(null);
        refusal = verdict;
        if (verdict == null) {
            writeHeaders();
            return Optional.empty();
        }
        agenda.clear();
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
            upholdRefusal(newStatus);
            writeHeaders();
        });
    }

    /** Ends the request: frees its slots, and counts or gives back what depends on its status. Repeats do nothing. */
    public void settle(int finalStatus) {
        locked(() -> {
            if (!settled) {
                settled = true;
                upholdRefusal(finalStatus);
                account.settle(finalStatus);
            }
        });
    }

    /** Code may catch its refusal and serve the request, so only an error status gives back what it took before. */
    private void upholdRefusal(int answered) {
        if (refusal != null && answered >= 400) {
            account.uphold();
        }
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
        facts.focus(null);
        facts.forgetStaleResolution();
        agenda.require(Stream.of(limits).map(web.policy()::limit).toList(), extra, cost);
        Optional<Reply> reply = announce(account.propose());
        if (reply.isPresent()) {
            throw new RefusedException(Objects.requireNonNull(refusal), reply.get());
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
