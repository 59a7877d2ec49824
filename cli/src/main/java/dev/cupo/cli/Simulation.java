package dev.cupo.cli;

import dev.cupo.Account;
import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Listener;
import dev.cupo.Standing;
import dev.cupo.http.WebPolicy;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.RequestPath;
import dev.cupo.policy.Limit;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs requests through a policy's rates on the log's clock: once as they are, and once with no quotas. */
final class Simulation implements Listener, AutoCloseable {
    private final WebPolicy web;
    private final Map<String, String> borrowedFacts;
    private final Map<String, Findings> findings = new HashMap<>();
    private final Cupo limited;
    private final Cupo unlimited;
    private volatile long now;

    /** Each fact in {@code borrowedFacts} takes the value of the log's fact that it maps to. */
    Simulation(WebPolicy web, Map<String, String> borrowedFacts) {
        this.web = web;
        this.borrowedFacts = borrowedFacts;
        InstantSource clock = () -> Instant.ofEpochMilli(now);
        this.limited = Rehearsal.of(web.policy(), clock);
        this.unlimited = Rehearsal.unlimited(web.policy(), clock);
        limited.addListener(this);
    }

    void run(LogEntry entry, RequestPath path) {
        List<Match<Limit>> matches = web.router().match(entry.request().method(), path);
        if (matches.isEmpty()) {
            return;
        }
        now = entry.time();
        Account asItIs = limited.rulebook().openAccount();
        Account asDemanded = unlimited.rulebook().openAccount();
        List<Match<Limit>> free = web.freeFor(entry.request().method(), path, null);
        for (Match<Limit> match : matches) {
            if (match.value().kind().isRate()
                    && free.stream()
                            .noneMatch(other ->
                                    other.value().name().equals(match.value().name()))) {
                Facts facts = name -> entry.fact(borrowedFacts.getOrDefault(name, name), match);
                asItIs.add(match.value().name(), facts, Account.OWN_COST);
                asDemanded.add(match.value().name(), facts, Account.OWN_COST);
            }
        }
        if (asItIs.decide().isEmpty()) {
            asItIs.settle(entry.status());
        }
        asDemanded.decide();
        for (Standing standing : asDemanded.standings()) {
            about(standing.limit()).demanded(standing);
        }
        asDemanded.settle(entry.status());
    }

    @Override
    public void onRefusal(Standing standing) {
        if (standing.reason() == Standing.Reason.SPENT) {
            about(standing.limit()).refused(standing);
        }
    }

    @Override
    public void onShadowRefusal(Standing standing) {
        onRefusal(standing);
    }

    Findings about(Limit limit) {
        return findings.computeIfAbsent(limit.name(), name -> new Findings(limit));
    }

    @Override
    public void close() {
        limited.close();
        unlimited.close();
    }
}
