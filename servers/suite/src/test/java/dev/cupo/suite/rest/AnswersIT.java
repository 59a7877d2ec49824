package dev.cupo.suite.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cupo.suite.harness.AlsoOnCxf;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Connection;
import dev.cupo.suite.harness.Reply;
import dev.cupo.suite.harness.Slots;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An annotation's headers and slot, however the resource ends. */
@AlsoOnCxf
class AnswersIT extends RestTestCase {

    static final String POLICY = """
            cupo.limit.answers.rate = 1000/minute
            cupo.limit.answers.paths = none
            cupo.limit.answer-slots.concurrent = 1
            cupo.limit.answer-slots.paths = none
            """;

    private Slots slots;

    @BeforeEach
    void observe() {
        slots = new Slots(
                client.get("/api/answers/ok"), client.get("/api/streams/events"), client.get("/api/streams/finish"));
    }

    @ParameterizedTest
    @CsvSource({
        "ok, 200",
        "empty, 403",
        "not-found, 404",
        "mapped, 502",
        "unmapped, 500",
        "error, 500",
        "later, 200",
        "timeout, 503"
    })
    void theHeadersAppearOnceAndTheSlotReturns(String ending, int status) {
        Reply reply = admitted(client.get("/api/answers/" + ending));

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.remaining()).isEqualTo(999);
        assertThat(admitted(slots.probe()).remaining()).isEqualTo(998);
        slots.assertExactlyOneIsFree();
    }

    @Test
    void aSuspendedResponseKeepsItsSlot() {
        Call suspend = client.get("/api/streams/suspended");
        // On two cores, JDK 25's common pool has one thread, and the HTTP client needs it.
        Executor ownThread = work -> new Thread(work).start();
        CompletableFuture<Reply> suspended = CompletableFuture.supplyAsync(() -> admitted(suspend), ownThread);
        await().pollDelay(Duration.ZERO)
                .until(() -> client.get("/api/streams/open").send().text().equals("1"));
        slots.assertTaken();

        slots.finish().send();

        assertThat(suspended.join().text()).isEqualTo("resumed");
        slots.awaitFree();
    }

    @Test
    void anEventStreamHasHeadersAndKeepsItsSlotUntilItIsClosed() {
        try (Connection events = slots.occupy(slots.hold())) {
            assertThat(events.awaitLine("X-RateLimit-Remaining")).endsWith("999");
            events.awaitLine("held");
            slots.assertTaken();

            slots.finish().send();
            slots.assertExactlyOneIsFree();
        }
    }

    @Test
    void aClientThatLeavesADownloadGivesUpItsSlot() {
        try (Connection download = slots.occupy(client.get("/api/streams/endless"))) {
            slots.assertTaken();
        }

        slots.assertExactlyOneIsFree();
    }

    @Test
    void anEventStreamThatOutlivesItsClientReturnsItsSlotWhenItIsClosed() {
        try (Connection events = slots.occupy(slots.hold())) {
            events.awaitLine("held");
        }

        slots.finish().send();
        slots.assertExactlyOneIsFree();
    }

    private static Reply admitted(Call call) {
        return await().pollDelay(Duration.ZERO).until(call::send, reply -> reply.status() != 429);
    }
}
