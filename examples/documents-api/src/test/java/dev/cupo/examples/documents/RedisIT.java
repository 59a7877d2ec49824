package dev.cupo.examples.documents;

import static dev.cupo.examples.documents.Customer.inBackground;
import static dev.cupo.examples.documents.Replies.assertEach;
import static dev.cupo.examples.documents.Replies.assertRefused;
import static dev.cupo.examples.documents.Replies.assertShows;
import static dev.cupo.examples.documents.Replies.assertStatus;
import static dev.cupo.examples.documents.Replies.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import dev.cupo.redis.testing.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Two servers, with their counters in one real Redis and their idempotency keys in another. */
class RedisIT {
    private static RedisServer counters;
    private static RedisServer keys;
    private static Deployment one;
    private static Deployment two;

    private final Operator operator = Operator.at(one.client());
    private final Customer live = Customer.signUp(one.client());
    private final Customer elsewhere = live.alsoAt(two.client());

    @BeforeAll
    static void startServers() {
        counters = RedisServer.start();
        keys = RedisServer.start();
        // Redis's own clock decides, so a clock minute could end in the middle of a test.
        Map<String, String> properties = Map.of(
                "REDIS_URL",
                counters.url(),
                "IDEMPOTENCY_URL",
                keys.url(),
                "cupo.limit.writes.window",
                "anchored",
                "cupo.store.timeout",
                "5s");
        one = Deployment.start(properties);
        two = Deployment.start(properties);
    }

    @AfterAll
    static void stopServers() throws Exception {
        for (AutoCloseable server : new AutoCloseable[] {one, two, counters, keys}) {
            if (server != null) {
                server.close();
            }
        }
    }

    @BeforeEach
    void startTheAuthority() {
        operator.startTheAuthority();
        Operator.at(two.client()).startTheAuthority();
    }

    @Test
    void bothServersSpendOneQuota() {
        assertEach(60, 202, live::issue);
        assertEach(40, 202, elsewhere::issue);

        assertRefused(live.issue(), "rate_limited", "writes");
        assertRefused(elsewhere.issue(), "rate_limited", "writes");
    }

    @Test
    void bothServersShareTheSlots() {
        operator.stopTheAuthority();
        List<CompletableFuture<Reply>> open = inBackground(5, live::issueAndWait);
        live.awaitUsed("in_flight", 5);

        Reply refusal = assertRefused(elsewhere.issueAndWait(), "concurrency_limited", "sync_open");
        assertThat(refusal.number("Retry-After")).isBetween(1L, 25L);

        operator.startTheAuthority();
        open.forEach(reply -> assertStatus(reply.join(), 201));
        elsewhere.awaitUsed("sync_open", 0);
    }

    @Test
    void anOverrideOnOneServerReachesTheOtherWithinFiveSeconds() {
        assertShows(elsewhere.read(), 300, 299);

        assertStatus(operator.override("reads", live.company(), 900), 200);

        await("it applies", Duration.ofSeconds(5), () -> elsewhere.read().number("X-RateLimit-Limit") == 900);
        assertThat(Operator.at(two.client())
                        .client()
                        .get("/cupo/admin/api/audit")
                        .text("/items/0/subject"))
                .isEqualTo("company=" + live.company());
    }

    @Test
    void aHundredRacingRepeatsThroughBothServersIssueOneDocument() {
        List<CompletableFuture<Reply>> repeats = new ArrayList<>(inBackground(50, live.keyed("once")::issue));
        repeats.addAll(inBackground(50, elsewhere.keyed("once")::issue));

        assertThat(repeats).map(reply -> reply.join().status()).contains(202).isSubsetOf(202, 409);
        assertThat(live.documents() + elsewhere.documents()).isEqualTo(1);
    }

    @Nested
    class WhenTheCounterFails {
        private final Customer test = live.in("test");
        private final Customer sandbox = live.in("sandbox");
        private boolean down;

        private void stopRedis() {
            counters.kill();
            down = true;
        }

        @AfterEach
        void restartRedis() {
            if (down) {
                counters.restart();
                down = false;
                for (Customer customer : List.of(live, elsewhere)) {
                    await("counting resumes", () -> customer.read().header("X-RateLimit-Limit") != null);
                }
            }
        }

        @Test
        void requestsPassAndTheFailureIsLoggedAndAlertedOnce() {
            assertEach(100, 202, live::issue);
            int earlier = operator.alerts().size();
            List<String> log;

            try (Log captured = new Log()) {
                stopRedis();
                assertEach(3, 202, live::issue);
                assertStatus(live.keyed("in-the-outage").issueAndWait(), 201);
                assertStatus(live.read(), 200);
                log = captured.lines;
            }

            assertThat(log)
                    .filteredOn(line -> line.contains(counters.address()))
                    .hasSizeBetween(1, 2);
            restartRedis();
            assertThat(operator.alerts().stream().skip(earlier)).containsExactly("failed", "recovered");
        }

        @Test
        void theTestQuotaRefusesWithAServiceErrorAndTheKeyCanBeUsedAgain() {
            stopRedis();

            Reply refusal = assertStatus(test.keyed("again").issue(), 503);
            assertThat(refusal.number("Retry-After")).isPositive();
            assertThat(test.used("in_flight")).isZero();

            restartRedis();
            assertThat(test.keyed("again").issue().text("/number")).isEqualTo("1");
        }

        @Test
        void thePerDocumentCapStillHolds() {
            String id = live.accepted();
            assertEach(3, 200, () -> live.resend(id));
            stopRedis();

            assertEach(2, 200, () -> live.resend(id));
            assertRefused(live.resend(id), "rate_limited", "document_resends");
            assertEach(11, 200, () -> live.resend(live.accepted()));
        }

        @Test
        void aSandboxEmissionGoesOnAsWithWaitZeroWhileALiveOneWaits() {
            operator.setAuthority(true, 300);
            assertStatus(sandbox.issueAndWait(), 201);
            stopRedis();

            Reply queued = assertStatus(sandbox.issueAndWait(), 202);
            assertThat(queued.header("Location")).endsWith(queued.text("/id"));
            assertThat(queued.header("Retry-After")).isNull();
            assertStatus(live.issueAndWait(), 201);
        }
    }

    /** What both servers log while it is open. */
    private static final class Log extends Handler implements AutoCloseable {
        private final Logger logger = Logger.getLogger("dev.cupo");
        private final List<String> lines = new CopyOnWriteArrayList<>();

        Log() {
            logger.addHandler(this);
        }

        @Override
        public void publish(LogRecord record) {
            lines.add(record.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {
            logger.removeHandler(this);
        }
    }
}
