package dev.cupo.http;

import dev.cupo.Account;
import dev.cupo.Facts;
import dev.cupo.http.route.Match;
import dev.cupo.limit.Limit;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts each limit that a request meets on its account, at once or when what it waits for has happened.
 *
 * <p>A limit that needs a fact which only {@link Passage#identify} may know, such as the principal, waits for that
 * stage if it is sure to come: strangers at a user's address must not get the user refused. Else it is applied at once,
 * and revised should the stage come after all. A limit that leaves replays free waits for the {@link Screening}.
 */
final class Agenda {
    private static final System.Logger LOG = System.getLogger("dev.cupo");

    private final WebPolicy web;
    private final Account account;
    private final RequestFacts facts;
    private final Screening screening;

    private List<Match<Limit>> provisional = List.of();
    private List<Runnable> behindScreening = List.of();
    private @Nullable RuntimeException failure;
    private boolean approached;
    private boolean identified;

    Agenda(WebPolicy web, Account account, RequestFacts facts, Screening screening) {
        this.web = web;
        this.account = account;
        this.facts = facts;
        this.screening = screening;
    }

    /** Adds a limit by address ahead of authentication. It waits for nothing. */
    void meetEarly(Match<Limit> match) {
        attempt(match.value(), match, () -> add(match.value().name()));
    }

    /** The limits by address are added. A filter meets them again, and with them any failure. */
    void approached() {
        approached = true;
        failure = null;
    }

    boolean hasMetEarly(String limit) {
        return approached && web.isByAddress(limit);
    }

    void meet(Match<Limit> match) {
        if (waitsForScreening(match.value())) {
            behindScreening = with(behindScreening, () -> meet(match));
        } else if (!attempt(match.value(), match, () -> add(match)) && !identified) {
            provisional = with(provisional, match);
        }
    }

    /** Meets a limit that an annotation names. If a filter has met it too, the annotation's facts prevail. */
    void meet(String name) {
        Limit limit = web.policy().limit(name);
        Match<Limit> match = facts.matchOf(limit);
        if (waitsForScreening(limit)) {
            behindScreening = with(behindScreening, () -> meet(name));
        } else if (match == null || facts.isPreflight()) {
            attempt(limit, match, () -> add(name));
        } else {
            revise(match);
        }
    }

    /** Adds the limits that code asks for, or none: no later stage meets them again, so a failure is thrown now. */
    void require(List<String> names, Facts extra, long cost) {
        List<Limit> limits = names.stream().map(web.policy()::limit).toList();
        for (Limit limit : limits) {
            attempt(limit, facts.matchOf(limit), () -> account.add(limit.name(), extra.or(facts), cost));
        }
        RuntimeException held = failure;
        if (held != null) {
            failure = null;
            names.forEach(account::postpone);
            throw held;
        }
    }

    private boolean waitsForScreening(Limit limit) {
        return screening.isAhead() && limit.counting().replaysFree();
    }

    private void add(Match<Limit> match) {
        String limit = match.value().name();
        add(limit);
        if (facts.wasProvisional() && !identified && !facts.isPreflight()) {
            provisional = with(provisional, match);
            if (facts.exchange().identifiesLater()) {
                account.postpone(limit);
            }
        }
    }

    private void add(String limit) {
        if (facts.isPreflight()) {
            account.addPreflight(limit, facts);
        } else if (hasMetEarly(limit)) {
            // An override may name the user, who is known only now.
            revise(limit);
        } else {
            account.add(limit, facts, Account.OWN_COST);
        }
    }

    private void revise(Match<Limit> match) {
        attempt(match.value(), match, () -> revise(match.value().name()));
    }

    private void revise(String limit) {
        if (account.revise(limit, facts)) {
            web.headers().remove(facts.exchange());
        }
    }

    /**
     * Reads the facts of one limit. It holds back the resolver's failure, so that the request still counts in the
     * limits that do not need it. A limit in shadow fails no request.
     */
    private boolean attempt(Limit limit, @Nullable Match<Limit> match, Runnable addition) {
        boolean enforced = limit.mode() == Limit.Mode.ENFORCE;
        facts.focus(match);
        try {
            addition.run();
        } catch (RuntimeException e) {
            if (enforced) {
                failure = e;
            } else {
                LOG.log(Level.DEBUG, "The resolver failed, so " + limit.name() + ", in shadow, skips a request", e);
            }
            return false;
        }
        if (enforced) {
            facts.refuseAmbiguity(limit);
        }
        return true;
    }

    /** Hands over the failure, unless a stage is to come that meets it again, where exception mappers see it. */
    @Nullable
    RuntimeException takeFailure() {
        RuntimeException held = failure;
        failure = null;
        return held != null && (identified || !facts.exchange().identifiesLater()) ? held : null;
    }

    boolean awaitsCaller() {
        return !provisional.isEmpty() && facts.exchange().identifiesLater();
    }

    /** The facts are as good as they will get. */
    void callerIsKnown() {
        identified = true;
        List<Match<Limit>> waiting = provisional;
        provisional = List.of();
        waiting.forEach(this::revise);
    }

    /** Adds the limits that waited for the screening, if that is over, and returns whether there were any. */
    boolean resume() {
        if (behindScreening.isEmpty() || screening.isAhead()) {
            return false;
        }
        List<Runnable> additions = behindScreening;
        behindScreening = List.of();
        additions.forEach(Runnable::run);
        return true;
    }

    /** The request has been answered, and meets no more limits. */
    void clear() {
        provisional = List.of();
        behindScreening = List.of();
    }

    /** Most requests have nothing that waits, and allocate no list. */
    private static <T> List<T> with(List<T> list, T item) {
        List<T> longer = list.isEmpty() ? new ArrayList<>() : list;
        longer.add(item);
        return longer;
    }
}
