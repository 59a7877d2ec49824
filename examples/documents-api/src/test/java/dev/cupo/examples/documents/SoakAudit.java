package dev.cupo.examples.documents;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.cupo.examples.documents.SoakCall.Kind;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;

/** Holds the client's record against the policy. It trusts no counter of the servers'. */
record SoakAudit(Collection<SoakCall> calls, List<Span> outages, List<Quota> writes, SoftAssertions softly) {
    record Span(long from, long to) {}

    /** The quota of writes, from when its file was saved. */
    record Quota(long since, int units) {}

    private static final long MINUTE = 60_000;
    private static final long RELOAD_MILLIS = 5000;

    void check(long testDocuments) {
        answers();
        classOfRequest("reads", Kind.READ, Kind.LOOK_UP);
        classOfRequest("writes", Kind.WRITE, Kind.BATCH, Kind.RESEND);
        reloads();
        lookUps();
        atMost(
                "resends in a minute, outages apart",
                10,
                successes(Kind.RESEND).filter(this::isCalm),
                SoakAudit::minute);
        atMost("batches in a minute, outages apart", 5, successes(Kind.BATCH).filter(this::isCalm), SoakAudit::minute);
        atMost("resends of a document, outages included", 5, successes(Kind.RESEND), SoakCall::subject);
        atMost("test documents, outages included", testDocuments, successes(Kind.TEST), SoakAudit::month);
        slots();
        idempotency();
    }

    private void answers() {
        System.out.printf(
                "%,d requests, %,d of them in outages. By status: %s%nRefusals: %s%n",
                calls.size(),
                calls.stream().filter(call -> !isCalm(call)).count(),
                tally(calls.stream(), SoakCall::status),
                tally(calls.stream().filter(call -> call.status() == 429), SoakCall::refusedBy));
        none("lost by a live server", call -> !call.answered() && !call.server().wasKilledBy(call.received()));
        none(
                "with an unexpected status",
                call -> !Set.of(0, 200, 201, 202, 404, 409, 422, 429, 503).contains(call.status()));
        none("503 outside an outage", call -> call.status() == 503 && isCalm(call));
        none(
                "503 from a limit that allows",
                call -> call.status() == 503 && call.kind() != Kind.TEST && call.kind() != Kind.REPEAT);
        none("unchecked outside an outage", call -> call.answered() && call.shown() == 0 && isCalm(call));
    }

    /** These pass unchecked in an outage, and then show no limit. Those that show one were counted, whenever that was. */
    private void classOfRequest(String limit, Kind... kinds) {
        List<SoakCall> attempts = of(kinds).toList();
        List<SoakCall> passed = attempts.stream()
                .filter(call ->
                        call.shown() != 0 && !Set.of(limit, "batch_admission").contains(call.refusedBy()))
                .toList();
        for (long quota : tally(passed.stream(), SoakCall::shown).keySet()) {
            atMost(
                    limit + " counted in a minute under a quota of " + quota,
                    quota,
                    passed.stream().filter(call -> call.shown() <= quota),
                    SoakAudit::minute);
        }
        none(
                "refused by " + limit + " with room left",
                call -> call.refusedBy().equals(limit)
                        && List.of(kinds).contains(call.kind())
                        && attempts.stream()
                                        .filter(attempt ->
                                                attempt.overlaps(call.sent() / MINUTE * MINUTE, call.received()))
                                        .count()
                                <= call.shown());
    }

    private void reloads() {
        none("under an outdated policy", call -> {
            Quota latest = writes.stream()
                    .filter(quota -> quota.since <= call.received())
                    .reduce((a, b) -> b)
                    .orElseThrow();
            return call.kind() == Kind.WRITE
                    && call.shown() != 0
                    && call.sent() > latest.since + RELOAD_MILLIS
                    && call.shown() != latest.units;
        });
    }

    /** In an outage each process counts these by itself, so each may admit a quota of its own beside the store's. */
    private void lookUps() {
        int quota = SoakPolicy.ACQUIRERS;
        atMost(
                "look-ups in a minute, outages apart",
                quota,
                successes(Kind.LOOK_UP).filter(this::isCalm),
                SoakAudit::minute);
        Map<String, List<SoakCall>> byMinute = successes(Kind.LOOK_UP).collect(groupingBy(SoakAudit::minute));
        byMinute.remove("");
        byMinute.values().forEach(passed -> {
            long alone = passed.stream()
                    .filter(call -> !isCalm(call))
                    .map(SoakCall::server)
                    .distinct()
                    .count();
            softly.assertThat((long) passed.size())
                    .as("look-ups in a minute in which %d processes counted alone", alone)
                    .isLessThanOrEqualTo(quota * (1 + alone));
        });
    }

    /** An emission that waited held its slot at least from when it must have begun to when it can have ended. */
    private void slots() {
        List<Span> held = successes(Kind.WAIT)
                .filter(call -> call.status() == 201 && call.shown() != 0 && isCalm(call))
                .map(call -> new Span(
                        call.received() - SoakTraffic.AUTHORITY_MILLIS, call.sent() + SoakTraffic.AUTHORITY_MILLIS))
                .toList();
        long most = held.stream()
                .mapToLong(span -> held.stream()
                        .filter(other -> other.from <= span.from && span.from < other.to)
                        .count())
                .max()
                .orElse(0);
        report("slots held at once, outages apart", most, 5);
    }

    private void idempotency() {
        Map<String, Set<String>> documents =
                successes(Kind.REPEAT).collect(groupingBy(SoakCall::subject, mapping(SoakCall::document, toSet())));
        System.out.printf(
                "%,d idempotency keys, %,d replays%n",
                documents.size(),
                successes(Kind.REPEAT).filter(SoakCall::replayed).count());
        report(
                "documents for one key",
                documents.values().stream().mapToInt(Set::size).max().orElse(0),
                1);
        none(
                "whose key never got its document",
                call -> call.kind() == Kind.REPEAT && !documents.containsKey(call.subject()));
    }

    /** A run that the client never saw would leave a document that it does not know. */
    void checkRuns(SoakServer server, long documents) {
        softly.assertThat(documents)
                .as("documents at %s, against the first responses that it sent", server)
                .isEqualTo(successes(Kind.REPEAT)
                        .filter(call -> call.server().equals(server) && !call.replayed())
                        .count());
    }

    private void atMost(String what, long quota, Stream<SoakCall> admitted, Function<SoakCall, String> group) {
        Map<String, Long> counts = tally(admitted, group);
        counts.remove("");
        report(what, counts.values().stream().max(Long::compare).orElse(0L), quota);
    }

    private void report(String what, long most, long allowed) {
        System.out.printf("Most %s: %d of %d%n", what, most, allowed);
        softly.assertThat(most).as(what).isBetween(1L, allowed);
    }

    private void none(String what, Predicate<SoakCall> wrong) {
        softly.assertThat(calls.stream().filter(wrong).limit(5))
                .as("the first requests " + what)
                .isEmpty();
    }

    private Stream<SoakCall> of(Kind... kinds) {
        return calls.stream().filter(call -> List.of(kinds).contains(call.kind()));
    }

    private Stream<SoakCall> successes(Kind kind) {
        return of(kind).filter(SoakCall::succeeded);
    }

    private boolean isCalm(SoakCall call) {
        return outages.stream().noneMatch(outage -> call.overlaps(outage.from, outage.to));
    }

    /** Empty if the request may have counted in either of two. */
    private static String minute(SoakCall call) {
        return call.sent() / MINUTE == call.received() / MINUTE ? Long.toString(call.sent() / MINUTE) : "";
    }

    private static String month(SoakCall call) {
        return month(call.sent()).equals(month(call.received())) ? month(call.sent()) : "";
    }

    private static String month(long time) {
        return YearMonth.from(Instant.ofEpochMilli(time).atZone(ZoneId.of("America/Bogota")))
                .toString();
    }

    private static <K> Map<K, Long> tally(Stream<SoakCall> some, Function<SoakCall, K> group) {
        return some.collect(groupingBy(group, TreeMap::new, counting()));
    }
}
