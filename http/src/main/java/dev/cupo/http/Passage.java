package dev.cupo.http;

import dev.cupo.Account;
import dev.cupo.Facts;
import dev.cupo.Standing;
import dev.cupo.Verdict;
import dev.cupo.http.route.Match;
import dev.cupo.policy.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
 *   <li>{@link #enter}, in each filter, applies the limits whose paths match;
 *   <li>{@link #identify}, after a JAX-RS application's own filters, applies the annotations; {@link #conclude} stands
 *       in for it if the request is answered before that;
 *   <li>the application uses it as an {@link Admission};
 *   <li>{@link #settle}, when the response is complete.
 * </ol>
 *
 * <p>A limit that needs a fact which only the second stage may know, such as the principal, waits for that stage if it
 * is sure to come: strangers at a user's address must not get the user refused. Else it is applied at once, and revised
 * should the stage come after all.
 */
public final class Passage implements Admission {
    private static final int OK = 200;

    private final WebPolicy web;
    private final Account account;
    private final RequestFacts facts;

    /** Not a monitor, because a stage may wait for a store. */
    private final Lock lock = new ReentrantLock();

    private List<Match<Limit>> provisional = List.of();
    private int status = OK;
    private @Nullable Verdict refusal;
    private @Nullable RuntimeException failure;
    private boolean settled;

    Passage(WebPolicy web, Account account, Exchange exchange) {
        this.web = web;
        this.account = account;
        this.facts = new RequestFacts(web.factSources(), web.resolver(), exchange);
    }

    /** Applies those of the selected limits whose paths match. */
    public Optional<Reply> enter(Exchange exchange, Predicate<Limit> selected) {
        return stage(() -> {
            List<Match<Limit>> matches = web.router().match(exchange.method(), exchange.path());
            facts.enter(exchange, matches);
            for (Match<Limit> free : web.freeFor(exchange)) {
                account.excuse(free.value().name());
            }
            for (Match<Limit> match : matches) {
                if (selected.test(match.value()) && !attempt(() -> add(match))) {
                    keepForLater(match);
                }
            }
            // The later stage meets the same failure, and there the application's exception mappers see it.
            return failure != null && exchange.identifiesLater() ? decide() : decideOrFail();
        });
    }

    private void add(Match<Limit> match) {
        String limit = match.value().name();
        facts.focus(match);
        add(limit);
        if (facts.wasProvisional() && !isPreflight()) {
            keepForLater(match);
            if (facts.exchange().identifiesLater()) {
                account.postpone(limit);
            }
        }
    }

    private void add(String limit) {
        if (isPreflight()) {
            account.addPreflight(limit, facts);
        } else {
            account.add(limit, facts, Account.OWN_COST);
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
        if (held != null && reply.isEmpty()) {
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
        return stage(() -> {
            facts.identify(identity);
            reviseProvisional();
            facts.focus(null);
            for (String limit : limits) {
                attempt(() -> add(limit));
            }
            return decideOrFail();
        });
    }

    /** Applies the limits that still wait to know the caller, with the facts as they are. */
    public Optional<Reply> conclude() {
        return provisional.isEmpty() || !facts.exchange().identifiesLater()
                ? Optional.empty()
                : identify(facts.identity(), List.of());
    }

    private void reviseProvisional() {
        List<Match<Limit>> waiting = provisional;
        provisional = List.of();
        for (Match<Limit> match : waiting) {
            facts.focus(match);
            attempt(() -> {
                if (account.revise(match.value().name(), facts)) {
                    web.headers().remove(facts.exchange());
                }
            });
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
            return settled ? Optional.empty() : stage.get();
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
        writeHeaders();
        return Optional.of(web.refusals().reply(verdict, facts, web.headers().names()));
    }

    private void writeHeaders() {
        web.headers().write(facts.exchange(), account.shown(), refusal, status);
    }

    /** Puts the rate headers back on a response that may have lost them. */
    public void restoreHeaders() {
        locked(this::writeHeaders);
    }

    /** Brings the rate headers into line with the response's status, on which it may depend what counts. */
    public void foresee(int newStatus) {
        if (newStatus == status) {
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
        lock.lock();
        try {
            return List.copyOf(account.standings());
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Facts facts() {
        return facts.withAliases();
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
