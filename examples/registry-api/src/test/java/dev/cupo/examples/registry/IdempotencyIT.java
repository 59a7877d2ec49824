package dev.cupo.examples.registry;

import static dev.cupo.examples.registry.Calls.DOCUMENT;
import static dev.cupo.examples.registry.Calls.ENDPOINTS;
import static dev.cupo.examples.registry.Calls.MONITORS;
import static dev.cupo.examples.registry.Calls.PERSON;
import static dev.cupo.examples.registry.Calls.PROFILE;
import static dev.cupo.examples.registry.Calls.SEARCH;
import static dev.cupo.examples.registry.Calls.SIGNALS;
import static dev.cupo.examples.registry.Calls.assertError;
import static dev.cupo.examples.registry.Calls.credits;
import static dev.cupo.examples.registry.Calls.endpoint;
import static dev.cupo.examples.registry.Calls.order;
import static dev.cupo.examples.registry.Calls.references;
import static dev.cupo.examples.registry.Calls.withNewKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Client;
import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class IdempotencyIT {
    @AutoClose
    private static final Deployment API = Deployment.start();

    @AutoClose("shutdownNow")
    private static final ExecutorService THREADS = Executors.newCachedThreadPool();

    private static final String SLOW = "HRB2002";
    private static final String ARCHIVED = "HRB3003";
    private static final Client AGENCY = API.client().header("X-Api-Key", "agency_key");

    private final Client careful = withNewKey(AGENCY);
    private long balance;

    @BeforeEach
    void letEveryWindowEndAndTheArchivedFileGoBack() {
        API.clock().advance(Duration.ofHours(1));
        balance = credits(AGENCY);
    }

    @ParameterizedTest
    @CsvSource({PROFILE + ", 5", PERSON + ", 5", SEARCH + ", 1", DOCUMENT + ", 15"})
    void line5_aRepeatWithTheKeyIsFreeAndOneWithoutIsNot(String path, int cost) {
        Reply first = careful.get(path);
        Reply unkeyed = AGENCY.get(path);
        Reply repeat = careful.get(path);

        assertAnswered(first, 200, "created");
        assertMeta(first, cost, balance - cost);
        assertAnswered(unkeyed, 200, null);
        assertAnswered(repeat, 200, "replayed");
        assertMeta(repeat, 0, balance - 2L * cost);
        assertThat(repeat.json().get("result"))
                .isNotNull()
                .isEqualTo(first.json().get("result"));
    }

    @Test
    void line5_aKeyIsTheAccountsAndLastsADay() {
        AGENCY.header("Idempotency-Key", "shared").get(PROFILE);
        Client nobody = API.client().header("Idempotency-Key", "shared");
        API.clock().advance(Duration.ofHours(24).minusSeconds(1));

        assertError(nobody.get(PROFILE), 401, "unauthorized");
        assertAnswered(nobody.bearer("bank_key").get(PROFILE), 200, "created");
        assertAnswered(nobody.bearer("agency_token").get(PROFILE), 200, "replayed");
        API.clock().advance(Duration.ofSeconds(1));
        assertAnswered(nobody.bearer("agency_token").get(PROFILE), 200, "created");
    }

    @ParameterizedTest
    @ValueSource(strings = {"two words", "-dash-first", "slash/inside"})
    void line5_aMalformedKeyIsIgnored(String key) {
        Client sloppy = AGENCY.header("Idempotency-Key", key);

        assertAnswered(sloppy.get(PROFILE), 200, null);
        assertMeta(sloppy.get(PROFILE), 5, balance - 10);
    }

    @Test
    void line5_onlyADeliveredResultBindsTheKey() {
        assertError(careful.get("/v1/fetch-organization"), 422, "invalid_request");
        assertError(careful.get("/v1/fetch-organization?q=HRB0"), 404, "not_found");
        assertAnswered(careful.get(PROFILE), 200, "created");

        Reply reuse = careful.get("/v1/fetch-organization?q=HRB0");

        assertError(reuse, 422, "idempotency_key_reused");
        assertMeta(reuse, 0, balance - 5);
    }

    @Test
    void line5_aReplayNeedsNoBalance() {
        Client trial = API.client().header("X-Api-Key", "trial_key");
        Client repeater = withNewKey(trial);
        assertMeta(repeater.get(PROFILE), 5, 0);
        assertError(trial.get(PROFILE), 402, "insufficient_credits");

        Reply replay = repeater.get(PROFILE);

        assertAnswered(replay, 200, "replayed");
        assertMeta(replay, 0, 0);
    }

    @Test
    void line5_signalsTakesNoKey() {
        assertAnswered(careful.get(SIGNALS), 200, null);
        assertMeta(careful.get(SIGNALS), 1, balance - 2);
    }

    @ParameterizedTest
    @CsvSource({
        "POST, " + MONITORS,
        "DELETE, " + MONITORS + "/{id}",
        "POST, " + ENDPOINTS,
        "DELETE, " + ENDPOINTS + "/{id}",
        "POST, " + ENDPOINTS + "/{id}/verify"
    })
    void line6_aWriteNeedsAWellFormedKey(String method, String template) {
        String path = template.replace("{id}", UUID.randomUUID().toString());
        Function<Client, Reply> write = caller -> method.equals("POST") ? caller.post(path, "{}") : caller.delete(path);

        assertError(write.apply(AGENCY), 428, "idempotency_key_required");
        assertError(write.apply(AGENCY.header("Idempotency-Key", "two words")), 400, "idempotency_key_malformed");
    }

    @Test
    void line6_aRepeatGetsTheKeptResponseAndOtherParametersConflict() {
        Reply first = careful.post(MONITORS, order("HRB1001", "kept"));
        Reply repeat = careful.post(MONITORS, order("HRB1001", "kept"));

        assertAnswered(repeat, 201, "replayed");
        assertThat(repeat.body()).isEqualTo(first.body());
        assertError(careful.post(MONITORS, order("HRB1001", "changed")), 409, "idempotency_conflict");
        assertThat(references(AGENCY)).containsOnlyOnce("kept").doesNotContain("changed");
    }

    @Test
    void line6_anErrorIsReplayedSoANewAttemptNeedsANewKey() {
        String endpoint = endpoint(AGENCY, "https://example.com/hook");
        assertError(careful.post(endpoint + "/test"), 422, "endpoint_not_verified");
        assertAnswered(withNewKey(AGENCY).post(endpoint + "/verify"), 200, "created");

        Reply repeat = careful.post(endpoint + "/test");

        assertAnswered(repeat, 422, "replayed");
        assertError(repeat, 422, "endpoint_not_verified");
        assertThat(withNewKey(AGENCY).post(endpoint + "/test").text("/tests")).isEqualTo("1");
    }

    @Test
    void line6_aRepeatWhileTheFirstRunsIsToldSo() throws Exception {
        Future<Reply> running = startAndSeeARepeatTurnedAway(() -> careful.post(MONITORS, order(SLOW, "slow")));

        while (!running.isDone()) {
            letTheCourtWork();
        }

        assertAnswered(running.get(), 201, "created");
        assertThat(references(AGENCY)).containsOnlyOnce("slow");
    }

    @ParameterizedTest
    @CsvSource({"fetch-organization, 408, , 5", "fetch-document, 504, 30, 15"})
    void line7_aTimeoutCostsNothingAndLeavesTheKeyFree(String endpoint, int status, String retryAfter, int cost) {
        String path = "/v1/" + endpoint + "?q=" + ARCHIVED;

        Reply timeout = careful.get(path);
        assertError(timeout, status, "timeout");
        assertThat(timeout.header("Retry-After")).isEqualTo(retryAfter);
        API.clock().advance(Duration.ofSeconds(30));
        Reply delivered = careful.get(path);

        assertAnswered(delivered, 200, "created");
        assertMeta(delivered, cost, balance - cost);
    }

    @Test
    void line7_aClientThatHangsUpAndRepeatsWithItsKeyPaysOnce() throws Exception {
        Supplier<Reply> lookUp = () -> careful.get("/v1/fetch-organization?q=" + SLOW);
        assertThat(startAndSeeARepeatTurnedAway(lookUp).cancel(true)).isTrue();

        Reply repeat;
        do {
            letTheCourtWork();
            repeat = lookUp.get();
        } while (repeat.status() == 409);

        assertAnswered(repeat, 200, "replayed");
        assertThat(repeat.text("/result/number")).isEqualTo(SLOW);
        assertMeta(repeat, 0, balance - 5);
    }

    @Test
    void line7_anAsynchronousOrderAnswers202AndIsPaidOnce() {
        String order = "/v1/fetch-document?async=true&q=" + ARCHIVED;

        Reply accepted = careful.get(order);
        String job = accepted.text("/result/job");

        assertAnswered(accepted, 202, "created");
        assertThat(careful.get(order).text("/result/job")).isEqualTo(job);
        assertThat(AGENCY.get(job).status()).isEqualTo(202);
        API.clock().advance(Duration.ofSeconds(30));
        assertThat(AGENCY.get(job).text("/result")).startsWith("Extract of " + ARCHIVED);
        assertThat(credits(AGENCY)).isEqualTo(balance - 15);
    }

    /** Sends a slow request twice. One is refused, and the other, which is returned, runs until the clock moves. */
    private static Future<Reply> startAndSeeARepeatTurnedAway(Supplier<Reply> request) throws Exception {
        CompletionService<Reply> race = new ExecutorCompletionService<>(THREADS);
        Future<Reply> one = race.submit(request::get);
        Future<Reply> other = race.submit(request::get);

        Future<Reply> repeat = race.take();

        assertError(repeat.get(), 409, "idempotency_in_progress");
        assertThat(repeat.get().number("Retry-After")).isPositive();
        return one.isDone() ? other : one;
    }

    /** The pause keeps the clock from outrunning the server's thread, which polls it. */
    private static void letTheCourtWork() throws InterruptedException {
        API.clock().advance(Duration.ofSeconds(1));
        Thread.sleep(20);
    }

    private static void assertAnswered(Reply reply, int status, String idempotencyStatus) {
        assertThat(reply.status()).as("%s", reply).isEqualTo(status);
        assertThat(reply.header("Idempotency-Status")).as("%s", reply).isEqualTo(idempotencyStatus);
    }

    private static void assertMeta(Reply reply, long cost, long remaining) {
        assertThat(Stream.of("request_credit_cost", "credits_remaining")
                        .map(name -> Long.parseLong(reply.text("/meta/" + name))))
                .as("%s", reply)
                .containsExactly(cost, remaining);
    }
}
