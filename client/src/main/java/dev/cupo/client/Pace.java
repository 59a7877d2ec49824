package dev.cupo.client;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds back those requests of one caller that the server would refuse.
 *
 * <p>A request goes at once while each of its limits has more units left than there are requests in flight. When a
 * limit is spent, requests sleep until its Reset. That promises one unit and no more, so one request goes ahead, and
 * its answer says how many may follow. The first request of a route goes ahead in the same way.
 */
final class Pace {
    private static final int MAX_ROUTES = 256;
    private static final int MAX_LIMITS = 32;

    /** How long a first request keeps the next one waiting. It is short, because there may be no limit at all. */
    private static final Duration FIRST_ANSWER = Duration.ofSeconds(5);

    private final Duration maxWait;
    private final Duration assumedWindow;
    private final Timekeeper time;

    private final Lock lock = new ReentrantLock();
    private final Condition turnEnded = lock.newCondition();
    private final Map<String, Route> routes = new Recent<>(MAX_ROUTES);
    private final Map<Reading.Limit, Allowance> allowances = new Recent<>(MAX_LIMITS);
    private final Set<Turn> inFlight = new HashSet<>();
    private boolean contacted;

    /** One request, from when it is let go until it is answered or fails. */
    final class Turn {
        private final Route route;
        private final Map<Route, Integer> overtakers = new HashMap<>();
        private final long startNanos = System.nanoTime();

        private Turn(Route route) {
            this.route = route;
        }

        /** Reports the answer, or null if none came. Only the first report counts. */
        void end(@Nullable Answer answer) {
            lock.lock();
            try {
                if (inFlight.remove(this)) {
                    contacted = true;
                    inFlight.forEach(other -> other.overtakers.merge(route, 1, Integer::sum));
                    learn(this, answer);
                    turnEnded.signalAll();
                }
            } finally {
                lock.unlock();
            }
        }

        private long overtakersIn(Allowance allowance) {
            return overtakers.entrySet().stream()
                    .filter(entry -> entry.getKey().mayCountIn(allowance))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
        }
    }

    Pace(Duration maxWait, Duration assumedWindow, Timekeeper time) {
        this.maxWait = maxWait;
        this.assumedWindow = assumedWindow;
        this.time = time;
    }

    Turn awaitTurn(String routeName) throws InterruptedException {
        Instant sleptUntil = Instant.MIN;
        while (true) {
            Instant now;
            Instant wakeAt;
            lock.lockInterruptibly();
            try {
                Route route = routes.computeIfAbsent(routeName, unused -> new Route());
                now = later(time.now(), sleptUntil); // The clock may have stepped back.
                wakeAt = spentUntil(route, now);
                if (!wakeAt.isAfter(now)) {
                    long patience = nanosToAwaitAnswers(route, now);
                    if (patience <= 0) {
                        Turn turn = new Turn(route);
                        inFlight.add(turn);
                        return turn;
                    }
                    turnEnded.awaitNanos(patience);
                    continue;
                }
            } finally {
                lock.unlock();
            }
            time.sleeper().sleep(Duration.between(now, wakeAt));
            sleptUntil = wakeAt;
        }
    }

    private Instant spentUntil(Route route, Instant now) {
        Instant until = now;
        for (Allowance allowance : allowances.values()) {
            if (route.mayCountIn(allowance) && allowance.remaining() == 0 && !resetsTooLate(allowance, now)) {
                until = later(until, allowance.resetAt());
            }
        }
        return until;
    }

    /** In real time, since answers come from the network. Positive if those in flight may use up what is left. */
    private long nanosToAwaitAnswers(Route route, Instant now) {
        long nanos = route.isKnown() ? 0 : patience(turn -> !contacted || turn.route == route, 1, FIRST_ANSWER);
        for (Allowance allowance : allowances.values()) {
            boolean hopeless = allowance.remaining() == 0 && resetsTooLate(allowance, now);
            if (route.mayCountIn(allowance) && !hopeless) {
                long room = Math.max(1, allowance.remaining());
                nanos = Math.max(nanos, patience(turn -> turn.route.mayCountIn(allowance), room, maxWait));
            }
        }
        return nanos;
    }

    /** If rivals fill the room, the time until the youngest has taken so long that it is no longer waited for. */
    private long patience(Predicate<Turn> isRival, long room, Duration limit) {
        if (inFlight.size() < room) {
            return 0;
        }
        long now = System.nanoTime();
        var ages = inFlight.stream()
                .filter(isRival)
                .mapToLong(turn -> now - turn.startNanos)
                .summaryStatistics();
        return ages.getCount() < room ? 0 : limit.toNanos() - ages.getMin();
    }

    private void learn(Turn turn, @Nullable Answer answer) {
        if (answer != null) {
            turn.route.learn(answer);
        }
        List<Allowance> counting =
                allowances.values().stream().filter(turn.route::mayCountIn).toList();
        if (answer == null || answer.readings().isEmpty()) {
            counting.forEach(Allowance::spend);
        } else if (!answer.isLastingRefusal()) {
            Instant now = time.now();
            Set<Allowance> described = report(turn, answer, now);
            for (Allowance allowance : counting) {
                if (!described.contains(allowance)) {
                    boolean outOfDate = !allowance.resetAt().isAfter(now) || resetsTooLate(allowance, now);
                    allowance.infer(answer.fewestLeft(), turn.overtakersIn(allowance), outOfDate, now);
                }
            }
        }
    }

    private Set<Allowance> report(Turn turn, Answer answer, Instant now) {
        Duration defaultReset =
                answer.status() == 429 ? requireNonNullElse(answer.retryAfter(), assumedWindow) : assumedWindow;
        Set<Allowance> described = new HashSet<>();
        for (Reading reading : answer.readings()) {
            Allowance allowance = allowances.computeIfAbsent(reading.limit(), limit -> new Allowance(limit.quota()));
            Instant resetAt = now.plus(requireNonNullElse(reading.reset(), defaultReset));
            allowance.report(reading.remaining(), resetAt, turn.overtakersIn(allowance), inFlight.size());
            described.add(allowance);
        }
        return described;
    }

    /** Such a limit is not waited for: the request goes, and the application gets the server's own refusal. */
    private boolean resetsTooLate(Allowance allowance, Instant now) {
        return allowance.resetAt().isAfter(now.plus(maxWait));
    }

    private static Instant later(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }
}
