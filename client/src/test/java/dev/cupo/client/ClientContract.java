package dev.cupo.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import dev.cupo.client.TestServer.Reply;
import dev.cupo.client.TestServer.Request;
import dev.cupo.errors.Body;
import dev.cupo.errors.Cause;
import dev.cupo.errors.ErrorBodies;
import dev.cupo.errors.Refusal;
import dev.cupo.errors.StandardStyle;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What both adapters do. */
@Timeout(30)
abstract class ClientContract {
    static final Reply OK = Reply.of(200).withBody("done");

    record Result(int status, String body, Outcome<?> outcome) {}

    final TestServer server = new TestServer();
    final TestTime time = new TestTime();

    /** Sends the body "payload", unless the method is GET. */
    abstract Result send(ClientPolicy policy, String method, Map<String, String> headers) throws Exception;

    private Result send(String method) throws Exception {
        return send(time.policy().build(), method, Map.of());
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void waitsForRetryAfterInSeconds() throws Exception {
        server.reply(Reply.of(429).header("Retry-After", 18).withBody("wait"), OK);

        Result result = send("GET");

        assertThat(result.body()).isEqualTo("done");
        assertThat(result.outcome().attempts()).isEqualTo(2);
        assertThat(result.outcome().errorCode()).isEmpty();
        assertThat(time.sleeps).containsExactly(ofSeconds(18));
    }

    @Test
    void waitsForRetryAfterAsADate() throws Exception {
        server.reply(Reply.of(503).header("Retry-After", "Fri, 01 Mar 2030 10:01:00 GMT"), OK);

        assertThat(send("GET").status()).isEqualTo(200);
        assertThat(time.sleeps).containsExactly(ofMillis(39_700));
    }

    @Test
    void theSystemClockIsEnoughForADate() throws Exception {
        Instant at = Instant.now().plusSeconds(100);
        server.reply(
                Reply.of(429)
                        .header(
                                "Retry-After",
                                DateTimeFormatter.RFC_1123_DATE_TIME.format(at.atOffset(ZoneOffset.UTC))),
                OK);

        send(ClientPolicy.builder().sleeper(time.sleeps::add).build(), "GET", Map.of());

        assertThat(time.sleeps.get(0)).isBetween(ofSeconds(70), ofSeconds(101));
    }

    @Test
    void givesUpOnAWaitAboveTheCap() throws Exception {
        server.reply(Reply.of(429).header("Retry-After", 31), OK);

        Result result = send(time.policy().maxWait(ofSeconds(30)).build(), "GET", Map.of());

        assertThat(result.status()).isEqualTo(429);
        assertThat(result.outcome().retryAfter()).contains(ofSeconds(31));
        assertThat(time.sleeps).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void givesUpOnA429WithNoRetryAfterAndShowsItsCode(StandardStyle style) throws Exception {
        String code = "cuota <mensual> & \"más\"";
        Reply refusal =
                refusal(style, Refusal.builder(Cause.RATE, "month").code(code).build());
        server.reply(refusal, OK);

        Result result = send("POST");

        assertThat(result.outcome().errorCode()).contains(code);
        assertThat(result.body()).isEqualTo(refusal.body());
        assertThat(server.requests).hasSize(1);
        assertThat(time.sleeps).isEmpty();
    }

    @Test
    void aHugeErrorBodyReachesTheCallerWhole() throws Exception {
        String body = "{\"code\":\"invalid\",\"detail\":\"" + "ñ0123456789".repeat(100_000) + "\"}";
        server.reply(Reply.of(503).withBody(body), Reply.of(422).withBody(body));

        Result result = send("POST");

        assertThat(result.status()).isEqualTo(422);
        assertThat(result.outcome().errorCode()).contains("invalid");
        assertThat(result.body().equals(body)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 500, 504})
    void backsOffUntilTheAttemptsRunOut(int status) throws Exception {
        server.reply(Reply.of(status).withBody("down"));

        Result result = send(time.policy().maxWait(ofSeconds(6)).build(), "GET", Map.of());

        assertThat(result.body()).isEqualTo("down");
        assertThat(server.requests).hasSize(5);
        assertThat(time.sleeps).hasSize(4);
        long[] ceilings = {1, 2, 4, 6};
        for (int i = 0; i < ceilings.length; i++) {
            Duration ceiling = ofSeconds(ceilings[i]);
            assertThat(time.sleeps.get(i)).isBetween(ceiling.dividedBy(2), ceiling);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 401, 402, 403, 404, 409, 413, 422, 428})
    void neverRepeatsAnotherClientError(int status) throws Exception {
        server.reply(Reply.of(status).header("Retry-After", 1), OK);

        Result result = send("POST");

        assertThat(result.status()).isEqualTo(status);
        assertThat(result.body()).isEmpty();
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void aWriteKeepsOneKeyUntilItLearnsHowItEnded() throws Exception {
        Refusal running =
                Refusal.builder(Cause.IDEMPOTENCY_IN_PROGRESS, "writes").build();
        server.reply(
                Reply.of(429).header("Retry-After", 1),
                TestServer.HANG_UP,
                refusal(StandardStyle.SPANISH, running).header("Retry-After", 9),
                OK);

        Result result = send("POST");

        String key = result.outcome().idempotencyKey().orElseThrow();
        assertThat(result.status()).isEqualTo(200);
        assertThat(server.requests).hasSize(4).containsOnly(new Request("POST", "/", key, null, "payload"));
        assertThat(time.sleeps).endsWith(ofSeconds(9));
        assertThat(send("POST").outcome().idempotencyKey().orElseThrow()).isNotEqualTo(key);
    }

    @Test
    void aReadIsGivenNoKey() throws Exception {
        server.reply(OK);

        assertThat(send("GET").outcome().idempotencyKey()).isEmpty();
        assertThat(server.requests.get(0).key()).isNull();
    }

    @Test
    void keepsTheApplicationsOwnKey() throws Exception {
        server.reply(Reply.of(500), OK);

        send(time.policy().idempotencyKeys(false).build(), "PUT", Map.of("idempotency-key", "order-7"));

        assertThat(server.requests).extracting(Request::key).containsExactly("order-7", "order-7");
    }

    @Test
    void neverRepeatsAWriteThatHasNoKey() throws Exception {
        ClientPolicy policy = time.policy().idempotencyKeys(false).build();
        server.reply(Reply.of(503), Reply.of(429).header("Retry-After", 1), TestServer.HANG_UP, OK);

        assertThat(send(policy, "POST", Map.of()).status()).isEqualTo(503);
        assertThat(send(policy, "PUT", Map.of()).status()).isEqualTo(429);
        assertThatException().isThrownBy(() -> send(policy, "POST", Map.of()));
        assertThat(server.requests).extracting(Request::key).containsExactly(null, null, null);
    }

    @Test
    void anErrorThatIsAReplayIsFinal() throws Exception {
        server.reply(Reply.of(500), Reply.of(500).header("Idempotency-Status", "replayed"), OK);

        assertThat(send("POST").outcome().attempts()).isEqualTo(2);
    }

    @Test
    void theLastFailureIsThrown() {
        server.reply(TestServer.HANG_UP);

        assertThatException()
                .isThrownBy(() -> send("POST"))
                .matches(e -> e instanceof IOException || e.getCause() instanceof IOException);
        assertThat(server.requests).hasSize(5);
    }

    @Test
    void pacesEachCredentialByItself() throws Exception {
        ClientPolicy policy = time.policy().build();
        server.reply(OK.header("RateLimit-Remaining", 0).header("RateLimit-Reset", 40));

        send(policy, "GET", Map.of("Authorization", "Bearer a"));
        send(policy, "GET", Map.of("Authorization", "Bearer b"));
        assertThat(time.sleeps).isEmpty();

        send(policy, "GET", Map.of("Authorization", "Bearer a"));
        assertThat(time.sleeps).containsExactly(ofSeconds(40));
    }

    @Test
    void anInterruptWhilePacingEndsTheCall() throws Exception {
        ClientPolicy policy = time.policy()
                .sleeper(duration -> {
                    throw new InterruptedException();
                })
                .build();
        server.reply(OK.header("RateLimit-Remaining", 0));
        send(policy, "GET", Map.of());

        assertThatException()
                .isThrownBy(() -> send(policy, "GET", Map.of()))
                .matches(e -> e instanceof InterruptedException || Thread.interrupted());
        assertThat(server.requests).hasSize(1);
    }

    private static Reply refusal(StandardStyle style, Refusal refusal) {
        Body body = new ErrorBodies(style, null, null).render(refusal, null, null, fact -> null);
        return Reply.of(refusal.status())
                .header("Content-Type", body.contentType())
                .withBody(new String(body.bytes(), UTF_8));
    }
}
