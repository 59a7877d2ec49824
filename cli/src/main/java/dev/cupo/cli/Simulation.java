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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs requests through a policy's rates on the log's clock: once as they are, and once with no quotas. */
final class Simulation implements Listener, AutoCloseable {
    private final WebPolicy web;
    private final Map<String, String> borrowedFacts;
    private final Map<String, Findings> findings = new HashMap<>();
    private final Cupo limited;
    private final Cupo unlimited;
    private volatile long now;
    private Logs.@Nullable Line current;

    /** Each fact in {@code borrowedFacts} takes the value of the log's fact that it maps to. */
    Simulation(WebPolicy web, Map<String, String> borrowedFacts) {
        this.web = web;
        this.borrowedFacts = borrowedFacts;
        InstantSource clock = () -> Instant.ofEpochMilli(now);
        this.limited = Rehearsal.of(web.policy(), clock);
        this.unlimited = Rehearsal.unlimited(web.policy(), clock);
        limited.addListener(this);
    }

    void run(Logs.Line line, RequestPath path) {
        LogEntry entry = line.entry();
        List<Match<Limit>> matches = web.router().match(entry.request().method(), path);
        if (matches.isEmpty()) {
            return;
        }
        now = entry.time();
        Account asItIs = limited.rulebook().openAccount();
        Account asDemanded = unlimited.rulebook().openAccount();
        List<Match<Limit>> free = web.freeFor(entry.request().method(), path, null);
        for (Match<Limit> match : matches) {
            if (match.value().kind().isRate() && !isAmong(match.value(), free)) {
                Facts facts = name -> entry.fact(borrowedFacts.getOrDefault(name, name), match);
                asItIs.add(match.value().name(), facts, Account.OWN_COST);
                asDemanded.add(match.value().name(), facts, Account.OWN_COST);
            }
        }
        current = line;
        if (asItIs.decide().isEmpty()) {
            asItIs.settle(entry.status());
        }
        asDemanded.decide();
        for (Standing standing : asDemanded.standings()) {
            about(standing.limit()).demanded(standing);
        }
        asDemanded.settle(entry.status());
    }

    private static boolean isAmong(Limit limit, List<Match<Limit>> matches) {
        return !matches.isEmpty()
                && matches.stream().anyMatch(match -> match.value().name().equals(limit.name()));
    }

    boolean metNothing() {
        return findings.isEmpty();
    }

    @Override
    public void onRefusal(Standing standing) {
        if (standing.reason() == Standing.Reason.SPENT) {
            about(standing.limit()).refused(standing, Objects.requireNonNull(current));
        }
    }

    @Override
    public void onShadowRefusal(Standing standing) {
        onRefusal(standing);
    }

    Findings about(Limit limit) {
        return findings.computeIfAbsent(
                limit.name(), name -> new Findings(limit, web.policy().vocabulary()));
    }

    @Override
    public void close() {
        limited.close();
        unlimited.close();
    }
}
