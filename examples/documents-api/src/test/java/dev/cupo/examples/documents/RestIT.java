package dev.cupo.examples.documents;

import static dev.cupo.examples.documents.Customer.DRAFT;
import static dev.cupo.examples.documents.Customer.UNKNOWN_BUYER;
import static dev.cupo.examples.documents.Customer.batchOf;
import static dev.cupo.examples.documents.Customer.inBackground;
import static dev.cupo.examples.documents.Replies.assertEach;
import static dev.cupo.examples.documents.Replies.assertError;
import static dev.cupo.examples.documents.Replies.assertRefused;
import static dev.cupo.examples.documents.Replies.assertShows;
import static dev.cupo.examples.documents.Replies.assertStatus;
import static dev.cupo.examples.documents.Replies.assertWait;
import static dev.cupo.examples.documents.Replies.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Batch;
import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The REST and portal routes, as they ship. Each test starts 18 seconds before the end of a minute. */
class RestIT {
    @AutoClose
    private static final Deployment API = Deployment.start();

    private final Operator operator = Operator.at(API.client());
    private final Customer live = Customer.signUp(API.client());
    private final Customer test = live.in("test");
    private final Customer sandbox = live.in("sandbox");

    @BeforeEach
    void start() {
        operator.startTheAuthority();
        API.clock().set(API.clock().instant().truncatedTo(ChronoUnit.MINUTES).plusSeconds(60 + 42));
    }

    private static void pass(long seconds) {
        API.clock().advance(Duration.ofSeconds(seconds));
    }

    @Nested
    class ReadsAndWrites {
        @Test
        void aCompanyHas100WritesAnd300ReadsInTheClockMinute() {
            assertEach(100, 202, live::issue);
            assertRefused(live.issue(), "rate_limited", "writes");
            assertEach(300, 200, live::read);
            pass(17);
            assertRefused(live.read(), "rate_limited", "reads");

            pass(1);

            assertShows(live.issue(), 100, 99);
            assertShows(live.read(), 300, 299);
        }

        @Test
        void companiesAndEnvironmentsCountApart() {
            assertEach(3, 202, live::issue);

            assertShows(test.issue(), 100, 99);
            assertShows(Customer.signUp(API.client()).issue(), 100, 99);
            assertShows(live.issue(), 100, 96);
        }

        @Test
        void everyMethodButGetIsAWrite() {
            assertShows(live.client().delete(live.api("/documents/1")), 100, 99);
            assertShows(live.client().put(live.api(""), "{}"), 100, 98);
            assertShows(live.get("/nothing"), 300, 299);
        }

        @Test
        void theSandboxHasItsOwnFigures() {
            assertEach(30, 202, sandbox::issue);

            assertShows(assertRefused(sandbox.issue(), "rate_limited", "writes"), 30, 0);
            assertShows(sandbox.read(), 120, 119);
        }

        @Test
        void theAcquirerLookUpIsAReadWithAFurtherLimit() {
            assertEach(20, 200, () -> live.get("/acquirers/900100200"));

            Reply refusal = assertRefused(live.get("/acquirers/900300400"), "rate_limited", "acquirers");
            assertWait(assertShows(refusal, 300, 279), 18);
            assertShows(assertStatus(live.read(), 200), 300, 278);
        }

        @Test
        void theDemoKeysWorkAndStrangersAreLimitedByAddress() {
            assertStatus(new Customer(API.client(), "acme", "live").issueAndWait(), 201);
            Customer stranger = new Customer(API.client(), "nobody", "live");

            assertEach(30, 401, stranger::issue);
            assertRefused(stranger.issue(), "rate_limited", "strangers");
            assertStatus(live.issue(), 202);
        }
    }

    @Nested
    class BodiesAndHeaders {
        @Test
        void headersShowTheClassWithTheSecondsToItsReset() {
            String id = live.accepted();

            assertThat(assertShows(live.resend(id), 100, 98).number("X-RateLimit-Reset"))
                    .isEqualTo(18);
            assertShows(live.batch(1), 100, 97);
            assertShows(live.get("/acquirers/900100200"), 300, 299);
            assertShows(assertStatus(live.get("/documents/none"), 404), 300, 298);
        }

        @Test
        void aRefusalIsAProblemWhoseRetryAfterEqualsReset() {
            assertEach(30, 202, sandbox::issue);
            API.clock().advance(Duration.ofMillis(17_800));

            Reply refusal = assertRefused(sandbox.issue(), "rate_limited", "writes");

            assertWait(refusal, 1);
            assertThat(refusal.text("/status")).isEqualTo("429");
        }
    }

    @Nested
    class OrderOfChecks {
        @Test
        void rateThenIdempotencyThenBalanceThenDocumentsInProcessThenTheQueue() {
            operator.stopTheAuthority();
            String first = live.keyed("first").issue().text("/id");
            assertStatus(live.batch(999), 202);
            operator.saveCompany(live.company(), 0);
            assertEach(98, 402, live::issue);

            assertRefused(live.keyed("first").issue(), "rate_limited", "writes");
            pass(18);
            assertThat(live.keyed("first").issue().text("/id")).isEqualTo(first);
            assertError(live.keyed("second").issue(), 402, "overdraft_limit_reached");
            operator.saveCompany(live.company(), 2000);
            assertRefused(live.keyed("second").issue(), "in_flight_limited", "in_flight");
            assertThat(live.keyed("first").issue().text("/id")).isEqualTo(first);
            operator.startTheAuthority();
            live.awaitUsed("in_flight", 0);
            assertThat(live.keyed("second").issue().text("/number")).isEqualTo("1001");
        }

        @Test
        void onlyLiveNeedsABalance() {
            operator.saveCompany(live.company(), 0);

            assertError(live.issue(), 402, "overdraft_limit_reached");
            assertStatus(test.issueAndWait(), 201);
            assertStatus(sandbox.issueAndWait(), 201);
        }

        @Test
        void everyAttemptSpendsRate() {
            assertShows(live.keyed("once").issue(), 100, 99);
            assertThat(assertShows(live.keyed("once").issue(), 100, 98).header("Idempotency-Status"))
                    .isEqualTo("replayed");
            assertShows(assertStatus(live.keyed("once").post("/documents", UNKNOWN_BUYER), 422), 100, 97);
            assertShows(assertStatus(live.post("/documents", "{"), 400), 100, 96);
            assertShows(assertStatus(live.post("/documents", "{}"), 422), 100, 95);
            assertRefused(live.batch(1001), "in_flight_limited", "in_flight");

            assertShows(live.issue(), 100, 93);
        }
    }

    @Nested
    class DocumentsInProcess {
        @Test
        void aThousandAreInProcessAtMostAndEachIsFreedAsItFinishes() {
            operator.stopTheAuthority();
            live.batch(999);
            assertStatus(live.issue(), 202);

            pass(3600);
            assertWait(assertRefused(live.issue(), "in_flight_limited", "in_flight"), 30);
            assertStatus(test.issue(), 202);

            operator.startTheAuthority();
            live.awaitUsed("in_flight", 0);
            assertThat(live.post("/documents", UNKNOWN_BUYER).text("/status")).isEqualTo("rejected");
            assertStatus(live.batch(1000), 202);
        }

        @Test
        void aBatchEntersWholeOrNotAtAll() {
            operator.stopTheAuthority();
            live.batch(990);

            assertWait(assertRefused(live.batch(11), "in_flight_limited", "in_flight"), 30);
            operator.saveCompany(live.company(), 9);
            assertError(live.batch(10), 402, "overdraft_limit_reached");
            assertThat(live.documents()).isEqualTo(990);

            operator.saveCompany(live.company(), 10);
            assertThat(live.batch(10).json().get("ids")).hasSize(10);
        }

        @Test
        void aBatchThatIsInNeverFailsOnATemporaryLimit() {
            operator.stopTheAuthority();
            Reply batch = sandbox.batch(100);
            assertEach(29, 202, sandbox::issue);
            assertRefused(sandbox.issue(), "rate_limited", "writes");

            operator.startTheAuthority();

            sandbox.awaitUsed("in_flight", 0);
            assertThat(batch.json().get("ids"))
                    .hasSize(100)
                    .allMatch(id -> sandbox.get("/documents/" + id.asString())
                            .text("/status")
                            .equals("accepted"));
        }

        @Test
        @SuppressWarnings("FutureReturnValueIgnored") // The reply shows how the upload went.
        void oneBatchIsInAdmissionAtATime() {
            CompletableFuture<Void> upload = new CompletableFuture<>();
            BodyPublisher body = BodyPublishers.ofString(batchOf(2));
            BodyPublisher slow = BodyPublishers.fromPublisher(
                    subscriber -> upload.whenComplete((done, failure) -> body.subscribe(subscriber)),
                    body.contentLength());
            CompletableFuture<Reply> first = inBackground(
                            1, () -> live.client().send("POST", live.portal("/batches"), slow))
                    .get(0);
            live.awaitUsed("batch_admission", 1);

            assertWait(assertRefused(live.batch(1), "concurrency_limited", "batch_admission"), 30);

            upload.complete(null);
            assertStatus(first.join(), 202);
            assertStatus(live.batch(1), 202);
        }

        @Test
        void fiveBatchesAreCreatedAMinute() {
            assertStatus(live.batch(0), 422);
            assertEach(5, 202, () -> live.batch(2));

            assertWait(assertRefused(live.batch(2), "rate_limited", "batches"), 18);
            pass(18);
            assertStatus(live.batch(2), 202);
        }
    }

    @Nested
    class SynchronousEmissions {
        @Test
        void emissionsResubmitsAndRetriesShareFiveSlots() {
            String rejected = live.post("/documents", UNKNOWN_BUYER).text("/id");
            String failed = failedDocument();
            operator.stopTheAuthority();
            List<CompletableFuture<Reply>> open = new ArrayList<>(inBackground(3, live::issueAndWait));
            open.addAll(inBackground(1, () -> live.post("/documents/" + rejected + "/resubmit", DRAFT)));
            open.addAll(inBackground(1, () -> live.post("/documents/" + failed + "/retry")));
            live.awaitUsed("in_flight", 5);

            Reply refusal = assertRefused(live.issueAndWait(), "concurrency_limited", "sync_open");
            assertWait(assertShows(refusal, 5, 0), 25);
            assertRefused(live.post("/documents/" + failed + "/retry"), "concurrency_limited", "sync_open");
            assertThat(live.documents()).isEqualTo(5);

            operator.startTheAuthority();
            assertThat(open).allMatch(reply -> reply.join().text("/status").equals("accepted"));
            assertStatus(live.issueAndWait(), 201);
        }

        private String failedDocument() {
            operator.stopTheAuthority();
            String id = live.issue().text("/id");
            operator.saveCompany(live.company(), 0);
            operator.startTheAuthority();
            await("it fails", () -> live.get("/documents/" + id).text("/status").equals("failed"));
            operator.saveCompany(live.company(), 100);
            return id;
        }

        @Test
        void theSandboxHasTwoAndNeitherWaitZeroNorAReplayTakesOne() {
            String done = sandbox.keyed("done").issueAndWait().text("/id");
            operator.stopTheAuthority();
            List<CompletableFuture<Reply>> open = inBackground(2, sandbox::issueAndWait);
            sandbox.awaitUsed("in_flight", 2);

            assertShows(assertRefused(sandbox.issueAndWait(), "concurrency_limited", "sync_open"), 2, 0);
            Reply queued = assertStatus(sandbox.issue(), 202);
            assertThat(queued.header("Location")).endsWith(sandbox.api("/documents/" + queued.text("/id")));
            assertThat(sandbox.keyed("done").issueAndWait().text("/id")).isEqualTo(done);

            operator.startTheAuthority();
            open.forEach(reply -> assertStatus(reply.join(), 201));
        }
    }

    @Nested
    class Resends {
        @Test
        void aCompanyHasTenInTheClockMinuteBesideItsAutomaticSends() {
            List<String> ids = Stream.generate(test::accepted).limit(11).toList();
            ids.subList(0, 10).forEach(id -> assertStatus(test.resend(id), 200));

            assertWait(assertRefused(test.resend(ids.get(10)), "rate_limited", "resends"), 18);
            pass(18);
            assertThat(test.resend(ids.get(10)).json().get("mailedTo")).hasSize(2);
        }

        @Test
        void aDocumentHasFiveInASlidingDay() {
            String id = live.accepted();
            assertStatus(live.resend(id), 200);
            pass(3600);
            assertEach(4, 200, () -> live.resend(id));

            Reply refusal = assertRefused(live.resend(id), "rate_limited", "document_resends");
            assertThat(refusal.number("Retry-After")).isEqualTo(23 * 3600);
            assertStatus(live.resend(live.accepted()), 200);

            pass(23 * 3600);
            assertThat(live.resend(id).json().get("mailedTo")).hasSize(1 + 6);
            assertThat(live.resend(id).number("Retry-After")).isEqualTo(3600);
        }

        @Test
        void thoseAnswered404Or409Or422DoNotCountNorDoReplays() {
            String id = live.accepted();
            String rejected = live.post("/documents", UNKNOWN_BUYER).text("/id");
            String deliver = "/documents/" + id + "/deliver?to=";

            assertEach(11, 404, () -> live.resend("none"));
            assertEach(11, 409, () -> live.resend(rejected));
            assertEach(11, 409, () -> live.client().post(live.portal(deliver + "other@example.com")));
            assertEach(11, 422, () -> live.post(deliver + "nowhere"));
            assertEach(11, 200, () -> live.keyed("once").resend(id));

            assertThat(live.used("resends")).isEqualTo(1);
            assertEach(4, 200, () -> live.resend(id));
            assertRefused(live.resend(id), "rate_limited", "document_resends");
        }

        @Test
        void theSandboxCountsThemOnlyAsWrites() {
            String id = sandbox.accepted();

            assertEach(29, 200, () -> sandbox.resend(id));
            assertRefused(sandbox.resend(id), "rate_limited", "writes");
        }

        @Test
        void onlyTheCompanysCapCanBeOverridden() {
            assertStatus(operator.override("resends", live.company(), 11), 200);
            assertThat(assertStatus(operator.override("document_resends", live.company(), 11), 400)
                            .body())
                    .contains("not overridable");

            assertEach(11, 200, () -> live.resend(live.accepted()));
            assertRefused(live.resend(live.accepted()), "rate_limited", "resends");
        }
    }

    @Nested
    class TestQuota {
        @Test
        void aThousandNewDocumentsInTheMonthOfBogota() {
            int year = API.clock().instant().atZone(ZoneOffset.UTC).getYear() + 1;
            API.clock().set(Instant.parse(year + "-02-01T05:00:00Z"));
            spendAllButOne();
            assertStatus(test.issue(), 202);

            API.clock().set(Instant.parse(year + "-03-01T04:59:59Z"));
            Reply refusal = assertRefused(test.issue(), "test_quota_exceeded", "test_documents");
            assertThat(refusal.header("Retry-After")).isNull();

            pass(1);
            assertThat(test.issue().text("/number")).isEqualTo("1001");
        }

        @Test
        void replaysTheCertificationSetAndOtherEnvironmentsAreFree() {
            assertStatus(test.post("/certification-set"), 202);
            assertEach(3, 202, test.keyed("first")::issue);
            live.issue();
            sandbox.issue();
            spendAllButOne();
            assertRefused(test.issue(), "test_quota_exceeded", "test_documents");

            assertStatus(test.keyed("first").issue(), 202);
            assertStatus(test.post("/certification-set"), 202);
            assertStatus(live.issue(), 202);
            assertStatus(sandbox.issue(), 202);
        }

        private void spendAllButOne() {
            test.awaitUsed("in_flight", 0);
            assertStatus(test.batch(999), 202);
            test.awaitUsed("in_flight", 0);
        }
    }

    @Nested
    class CupoClient {
        @ParameterizedTest
        @ValueSource(booleans = {true, false})
        void pushesThreeTimesTheQuotaOnceEachAndWithPacingIsNeverRefused(boolean pacing) throws Exception {
            Batch batch =
                    Batch.post(API, live.client(), live.api("/documents"), Collections.nCopies(300, DRAFT), pacing);

            assertThat(batch.replies())
                    .allMatch(reply -> reply.status() == 201)
                    .map(reply -> reply.text("/id"))
                    .doesNotHaveDuplicates();
            assertThat(live.documents()).isEqualTo(300);
            assertThat(batch.retries()).isEqualTo(pacing ? 0 : 2);
            assertThat(batch.took()).isBetween(Duration.ofSeconds(18 + 60), Duration.ofSeconds(18 + 65));
        }
    }
}
