package dev.cupo.examples.documents;

import static dev.cupo.examples.documents.SoakTraffic.customer;

import dev.cupo.examples.documents.SoakAudit.Quota;
import dev.cupo.examples.documents.SoakAudit.Span;
import dev.cupo.examples.documents.SoakCall.Kind;
import dev.cupo.examples.documents.SoakServer.Vitals;
import dev.cupo.examples.testkit.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What {@code bin/soak} runs. Its name keeps it out of the ordinary tests. */
class Soak {
    private static final long SECONDS = Long.getLong("soak.seconds", 600);
    private static final long SECONDS_A_ROUND = 150;

    /** The store's timeout, a probe and a look at the Sentinel, with room for a busy machine. */
    private static final long RECOVERY_MILLIS = 3000;

    private interface Action {
        void run() throws Exception;
    }

    private record Fault(String name, Action action) {}

    @AutoClose
    private final SoakRedis redis = new SoakRedis();

    @AutoClose
    private final SoakTraffic traffic = new SoakTraffic();

    private final SoakPolicy policy =
            new SoakPolicy(Path.of("target/soak/policy.properties").toAbsolutePath(), SECONDS / 2);
    private final List<Span> outages = new ArrayList<>();
    private final List<Quota> writes = new ArrayList<>();
    private final SoftAssertions softly = new SoftAssertions();
    private int started;
    private long start;

    @Test
    void limitsHoldWhileThingsFail() throws Exception {
        Files.createDirectories(policy.file().getParent());
        reload();
        redis.awaitReplication();
        startServer();
        startServer();
        SoakServer survivor = traffic.servers.get(0);

        Vitals warm = runRounds(survivor);
        traffic.drain();
        checkFlat(survivor, warm);

        // The last repeats came over 30 seconds after the traffic ended, so every lease of a dead holder has run out.
        repeatUnansweredKeys(survivor);
        SoakAudit audit = new SoakAudit(traffic.calls, outages, writes, softly);
        audit.check(policy.testDocuments());
        for (SoakServer server : traffic.servers) {
            audit.checkRuns(server, customer(server, SoakTraffic.REPEATING).documents());
        }
        checkNothingIsHeld();
        softly.assertThat(traffic.failures)
                .as("answers that the client could not read")
                .isEmpty();
        softly.assertAll();
        System.out.println("The soak passed.");
    }

    /** Returns the vitals of the server that is never killed, from when it had met every fault once. */
    private Vitals runRounds(SoakServer survivor) throws Exception {
        List<Fault> round = List.of(
                outage("Pausing Redis", redis::pause),
                new Fault("Reloading the policy", this::reload),
                outage("Restarting Redis", redis::restart),
                new Fault("Killing a server", this::replaceServer),
                outage("Failing Redis over", redis::failOver));
        long faults = round.size() * Math.max(1, SECONDS / SECONDS_A_ROUND);
        List<Vitals> vitals = new ArrayList<>();
        start = System.currentTimeMillis();
        traffic.start();
        for (int i = 0; i < faults; i++) {
            sleepUntil((i + 0.5) / faults);
            Fault fault = round.get(i % round.size());
            log(fault.name);
            fault.action.run();
            if ((i + 1) % round.size() == 0) {
                sleepUntil((i + 1.0) / faults);
                vitals.add(survivor.vitals());
                log(survivor + ": " + vitals.get(vitals.size() - 1));
            }
        }
        return vitals.get(0);
    }

    private Fault outage(String name, Action action) {
        return new Fault(name, () -> {
            redis.awaitReplication();
            long from = System.currentTimeMillis();
            action.run();
            outages.add(new Span(from, System.currentTimeMillis() + RECOVERY_MILLIS));
        });
    }

    private void reload() throws IOException {
        int units = writes.size() % 2 == 0 ? SoakPolicy.WRITES : SoakPolicy.LOWERED_WRITES;
        writes.add(new Quota(System.currentTimeMillis(), units));
        policy.save(units);
    }

    private void replaceServer() throws IOException {
        traffic.servers.get(1).close();
        traffic.servers.remove(1);
        startServer();
    }

    private void startServer() throws IOException {
        traffic.add(new SoakServer("server-" + ++started, redis.url(), policy.file()));
    }

    private void repeatUnansweredKeys(SoakServer server) {
        traffic.calls.stream()
                .filter(call -> call.kind() == Kind.REPEAT)
                .collect(Collectors.toMap(SoakCall::subject, SoakCall::succeeded, Boolean::logicalOr))
                .forEach((key, succeeded) -> {
                    if (!succeeded) {
                        traffic.repeat(server, key);
                    }
                });
    }

    private void checkNothingIsHeld() {
        List<CompletableFuture<Reply>> open = traffic.servers.stream()
                .flatMap(server ->
                        Customer.inBackground(3, customer(server, SoakTraffic.WAITING)::issueAndWait).stream())
                .toList();
        List<Integer> statuses =
                open.stream().map(reply -> reply.join().status()).sorted().toList();
        System.out.println("Six synchronous emissions at the end: " + statuses);
        softly.assertThat(statuses).as("six emissions for five slots").containsExactly(201, 201, 201, 201, 201, 429);
        for (SoakServer server : traffic.servers) {
            Stream.of(SoakTraffic.BUSY, SoakTraffic.WAITING, SoakTraffic.REPEATING)
                    .forEach(company -> customer(server, company).awaitUsed("in_flight", 0));
        }
        softly.assertThat(customer(traffic.servers.get(0), SoakTraffic.BUSY).used("batch_admission"))
                .as("batches in admission")
                .isZero();
    }

    /** The heap also holds the example's documents, which are never deleted. */
    private void checkFlat(SoakServer server, Vitals warm) throws IOException {
        Vitals last = server.vitals();
        System.out.printf("After the first round: %s%nAt the end:            %s%n", warm, last);
        long documents = traffic.calls.stream()
                .filter(call -> call.server().equals(server) && (call.status() == 201 || call.status() == 202))
                .count();
        softly.assertThat(last.heap()).as("heap").isLessThan(warm.heap() * 21 / 20 + 300 * documents);
        softly.assertThat(last.kit()).as("heap in Cupo's objects").isLessThan(warm.kit() * 21 / 20);
        softly.assertThat(last.threads()).as("threads").isLessThanOrEqualTo(warm.threads() + 2);
        softly.assertThat(last.serving()).as("threads still in a request").isZero();
    }

    private void sleepUntil(double share) throws InterruptedException {
        Thread.sleep(Math.max(0, start + Math.round(share * SECONDS * 1000) - System.currentTimeMillis()));
    }

    private void log(String event) {
        System.out.printf("%4d s  %s%n", (System.currentTimeMillis() - start) / 1000, event);
    }
}
