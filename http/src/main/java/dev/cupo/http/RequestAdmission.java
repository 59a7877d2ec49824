package dev.cupo.http;

import dev.cupo.Account;
import dev.cupo.Facts;
import dev.cupo.Standing;
import dev.cupo.Verdict;
import dev.cupo.errors.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What the application's own code may do with its request's account. */
final class RequestAdmission implements Admission {
    private final Account account;
    private final RequestFacts facts;
    private final Agenda agenda;
    private final Reckoning reckoning;

    RequestAdmission(Account account, RequestFacts facts, Agenda agenda, Reckoning reckoning) {
        this.account = account;
        this.facts = facts;
        this.agenda = agenda;
        this.reckoning = reckoning;
    }

    @Override
    public void require(Facts extra, String... limits) {
        reckoning.locked(() -> demand(Account.OWN_COST, extra, limits));
    }

    @Override
    public void require(long cost, Facts extra, String... limits) {
        reckoning.locked(() -> demand(cost > 0 ? cost : Account.BAD_COST, extra, limits));
    }

    private void demand(long cost, Facts extra, String... limits) {
        if (reckoning.isSettled()) {
            throw new IllegalStateException("The response is complete. Outside a request, use a Limiter.");
        }
        facts.focus(null);
        facts.forgetStaleResolution();
        agenda.require(List.of(limits), extra, cost);
        Optional<Verdict> verdict = account.propose();
        Optional<Reply> reply = reckoning.announce(verdict);
        if (reply.isPresent()) {
            agenda.clear();
            throw new RefusedException(verdict.orElseThrow(), reply.get());
        }
        Refusal unreadForm = facts.formFault();
        if (unreadForm != null) {
            throw new RefusedException(unreadForm.label(), reckoning.answer(unreadForm));
        }
    }

    @Override
    public void refund(String limit) {
        reckoning.locked(() -> {
            account.refund(limit);
            reckoning.writeHeaders();
        });
    }

    @Override
    public void reset(String limit) {
        reckoning.locked(() -> {
            account.reset(limit, facts);
            reckoning.writeHeaders();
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
        return reckoning.read(() -> List.copyOf(account.standings()));
    }

    @Override
    public Facts facts() {
        return facts.withAliases();
    }
}
