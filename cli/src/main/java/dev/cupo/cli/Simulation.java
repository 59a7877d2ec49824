package dev.cupo.cli;

import dev.cupo.Account;
import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Listener;
import dev.cupo.Standing;
import dev.cupo.http.WebPolicy;
import dev.cupo.http.route.Match;
import dev.cupo.http.route.RequestPath;
import dev.cupo.limit.Limit;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Runs requests through a policy's rates on the log's clock: once as they are, and on a second thread once with no
 * quotas.
 */
final class Simulation implements Listener, AutoCloseable {
    /** Enough to make the hand-over cheap, and few enough that the longest lines fit a small heap. */
    private static final int BATCH = 512;

    /** A request, with the rates that it counts in. */
    private record Request(LogEntry entry, List<Match<Limit>> rates) {}

    private final WebPolicy web;
    private final Map<String, String> borrowedFacts;
    private final Map<String, Findings> findings = new ConcurrentHashMap<>();
    private final Cupo limited;
    private final Cupo unlimited;
    private final ExecutorService second = Executors.newSingleThreadExecutor();
    private final Deque<CompletableFuture<?>> handedOver = new ArrayDeque<>();
    private final LogClock limitedClock = new LogClock();
    private final LogClock unlimitedClock = new LogClock();
    private List<Request> batch = new ArrayList<>();
    private Logs.@Nullable Line current;

    private static final class LogClock implements InstantSource {
        private volatile long now;

        @Override
        public Instant instant() {
            return Instant.ofEpochMilli(now);
        }

        /** A log's time seldom changes, and a needless write would slow the other thread. */
        void set(long time) {
            if (now != time) {
                now = time;
            }
        }
    }

    /** Each fact in {@code borrowedFacts} takes the value of the log's fact that it maps to. */
    Simulation(WebPolicy web, Map<String, String> borrowedFacts) {
        this.web = web;
        this.borrowedFacts = borrowedFacts;
        this.limited = Rehearsal.of(web.policy(), limitedClock);
        this.unlimited = Rehearsal.unlimited(web.policy(), unlimitedClock);
        limited.addListener(this);
    }

    void run(Logs.Line line, RequestPath path) {
        LogEntry entry = line.entry();
        List<Match<Limit>> rates =
                new ArrayList<>(web.router().match(entry.request().method(), path));
        List<Match<Limit>> free = web.freeFor(entry.request().method(), path, null);
        rates.removeIf(match -> !match.value().kind().isRate() || isAmong(match.value(), free));
        if (rates.isEmpty()) {
            return;
        }
        Request request = new Request(entry, rates);
        current = line;
        Account account = open(request, limited, limitedClock);
        if (account.decide().isEmpty()) {
            account.settle(entry.status());
        }
        batch.add(request);
        if (batch.size() == BATCH) {
            handOver(2);
        }
    }

    /** Completes the findings. */
    void finish() {
        handOver(0);
    }

    private void handOver(int mayStayUndone) {
        List<Request> full = batch;
        batch = new ArrayList<>(BATCH);
        handedOver.add(CompletableFuture.runAsync(() -> full.forEach(this::demand), second));
        while (handedOver.size() > mayStayUndone) {
            handedOver.remove().join();
        }
    }

    private void demand(Request request) {
        Account account = open(request, unlimited, unlimitedClock);
        account.decide();
        for (Standing standing : account.standings()) {
            about(standing.limit()).demanded(standing);
        }
        account.settle(request.entry.status());
    }

    private Account open(Request request, Cupo cupo, LogClock clock) {
        clock.set(request.entry.time());
        Account account = cupo.engine().rulebook().openAccount();
        for (Match<Limit> match : request.rates) {
            Facts facts = name -> request.entry.fact(borrowedFacts.getOrDefault(name, name), match);
            account.add(match.value().name(), facts, Account.OWN_COST);
        }
        return account;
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
        second.shutdownNow();
        limited.close();
        unlimited.close();
    }
}
