package dev.cupo.suite.bodies;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Connection;
import dev.cupo.suite.harness.Reply;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotencyIT extends BodiesTestCase {

    static final String POLICY = """
            cupo.idempotency.results.paths = /echo/results/*
            cupo.idempotency.everything.paths = /echo/everything/*
            cupo.idempotency.everything.remember = all
            cupo.limit.echo.rate = 1000/minute
            cupo.limit.echo.paths = /echo/results/*
            """;

    @Test
    void aReplayHasTheFirstHeadersButNoCookieAndTodaysRateHeaders() {
        Reply replay = assertReplays(keyed("/echo/results/stream").body(TEXT, "año"));

        assertThat(replay.status()).isEqualTo(201);
        assertThat(replay.text()).isEqualTo("año");
        assertThat(replay.headers("Link")).containsExactly("</a>", "</b>");
        assertThat(replay.headers("Set-Cookie")).isEmpty();
        assertThat(replay.remaining()).isEqualTo(998);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"stream", "length", "reader", "reset", "forward", "async", "async-dispatch", "non-blocking"})
    void everyWayOfReadingAndAnsweringIsReplayed(String action) {
        String body = "línea 😀\n".repeat(5000);

        assertThat(assertReplays(keyed("/echo/results/" + action).body(TEXT, body))
                        .text())
                .isEqualTo(body);
    }

    @Test
    void whatIsWrittenBetweenCompleteAndTheDispatchsReturnIsReplayed() {
        assertReplays(keyed("/echo/results/complete-first").body(TEXT, "late"));
    }

    @Test
    void anAsynchronousDispatchAfterAForwardGoesWhereItWouldWithoutAKey() {
        assertAsIfAbsent("forward-away", call -> call.body(TEXT, "one"));
    }

    @Test
    void aChunkedBodyIsTheSameRequestAsADeclaredOne() {
        assertThat(keyed("/echo/results/stream").chunkedBody(TEXT, "one").send().text())
                .isEqualTo("one");

        assertThat(keyed("/echo/results/stream").body(TEXT, "one").send().header(STATUS))
                .isEqualTo("replayed");
        assertThat(error(keyed("/echo/results/stream").body(TEXT, "two").send()))
                .isEqualTo("422 idempotency_key_reused");
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1, año", "windows-1252, 5 €", "Shift_JIS, 表示", "UTF-16BE, año 😀", "UTF-16, año"})
    void anyCharsetIsKept(String charset, String text) {
        byte[] body = text.getBytes(Charset.forName(charset));

        Reply replay = assertAsIfAbsent("reader", call -> call.body("text/plain;charset=" + charset, body));

        assertThat(new String(replay.response().body(), Charset.forName(charset)))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ";charset=UTF-8"})
    void aFormIsReadAsTheContainerWouldReadIt(String charset) {
        Reply replay = assertAsIfAbsent("form?a=0", call -> call.body(FORM + charset, "a=1&a=x+y&b=&c=%C3%B1"));

        assertThat(replay.text()).startsWith("a[0, 1, x y]b[]c[");
    }

    @Test
    void anEarlierFiltersWrapperStillRewritesTheFields() {
        Reply replay =
                assertAsIfAbsent("form", call -> call.header("X-Hide", "role").body(FORM, "a=1&role=admin"));

        assertThat(replay.text()).isEqualTo("a[1]");
    }

    @Test
    void aForwardAddsItsParametersToTheForms() {
        Reply replay = assertAsIfAbsent("forward-form?b=query", call -> call.body(FORM, "a=1&b=2"));

        assertThat(replay.text()).isEqualTo("a[new, 1]b[query, 2]");
    }

    @Test
    void aMultipartFormIsReadAsTheContainerWouldAndMayChangeItsBoundary() {
        Reply replay = assertAsIfAbsent("parts", call -> upload(call, "first", "año\r\n--two"));

        assertThat(replay.text()).isEqualTo("title null 3 tea|file a.txt 11 año\r\n--two|tea");
        assertThat(upload(keyed("/echo/results/parts"), "second", "año\r\n--two")
                        .send()
                        .header(STATUS))
                .isEqualTo("replayed");
        assertThat(upload(keyed("/echo/results/parts"), "first", "other").send().status())
                .isEqualTo(422);
    }

    @Test
    void theServletsOwnBoundOnAnUploadStillHolds() {
        assertThat(upload(keyed("/echo/results/parts"), "first", "x".repeat(101))
                        .send()
                        .status())
                .isGreaterThanOrEqualTo(400);
    }

    @Test
    void aFormThatAnEarlierFilterParsedIsStillCompared() {
        Reply replay =
                assertReplays(keyed("/echo/results/form").header("X-Csrf", "1").body(FORM, "a=1"));
        Reply other = keyed("/echo/results/form")
                .header("X-Csrf", "1")
                .body(FORM, "a=2")
                .send();

        assertThat(replay.text()).isEqualTo("a[1]");
        assertThat(other.status()).isEqualTo(422);
    }

    @Test
    void aReplayGoesOnlyToItsOwnerAndOnlyAfterAuthentication() {
        keyed("/echo/results/stream").send();
        Call stranger = client.post("/echo/results/stream").header("Idempotency-Key", key);

        assertThat(keyed("/echo/results/stream").header("X-Revoked", "1").send().status())
                .isEqualTo(401);
        assertThat(error(stranger.send())).isEqualTo("400 idempotency_scope_missing");
        assertThat(stranger.header("X-User", "bea").send().header("X-Run")).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"unknown", "send-error", "exception"})
    void anErrorLeavesTheKeyFree(String action) {
        assertThat(keyed("/echo/results/" + action).send().status()).isGreaterThanOrEqualTo(400);

        assertThat(afterTheFirst(keyed("/echo/results/stream")).header("X-Run")).isEqualTo("2");
    }

    @Test
    void aHandlerThatOutlivesItsTimeoutIsNotRunAgain() {
        Call call = keyed("/echo/results/timeout");
        call.send();

        assertThat(error(afterTheFirst(call))).isEqualTo("409 idempotency_response_not_kept");
        assertThat(runs()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"redirect, 302", "send-error, 403", "exception, 500", "accepted-on-timeout, 202"})
    void whatTheContainerHasAHandInIsReplayedToo(String action, int status) {
        Call call = keyed("/echo/everything/" + action);

        Reply first = call.send();
        Reply replay = afterTheFirst(call);

        assertThat(replay.header(STATUS)).isEqualTo("replayed");
        assertThat(replay.status()).isEqualTo(first.status()).isEqualTo(status);
        assertThat(replay.text()).isEqualTo(first.text());
        assertThat(runs()).isEqualTo(1);
    }

    @Test
    void racingRepeatsWaitForTheFirst() {
        Call call = keyed("/echo/results/held");
        CompletableFuture<Reply> first = call.start();
        await().pollInterval(Duration.ofMillis(10)).until(() -> runs() == 1);

        assertThat(call.race(10)).allSatisfy(repeat -> {
            assertThat(error(repeat)).isEqualTo("409 idempotency_in_progress");
            assertThat(repeat.header("Retry-After")).isEqualTo("1");
        });
        client.post("/runs?key=" + key).send();
        assertThat(first.join().status()).isEqualTo(201);
        assertThat(call.send().header(STATUS)).isEqualTo("replayed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"slow", "async-slow"})
    void theResponseIsKeptWholeThoughTheClientHangsUp(String action) {
        try (Connection first =
                keyed("/echo/results/" + action).header("Content-Length", "0").open()) {
            await().pollInterval(Duration.ofMillis(10)).until(() -> runs() == 1);
        }
        client.post("/runs?key=" + key).send();

        Reply replay = afterTheFirst(keyed("/echo/results/" + action));

        assertThat(replay.text()).hasSize(200_011).startsWith("begun").endsWith("ended");
        assertThat(runs()).isEqualTo(1);
    }

    /** For a first request whose end Cupo may hear of later than its client. */
    private static Reply afterTheFirst(Call repeat) {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .until(
                        repeat::send,
                        reply -> !reply.text().contains("idempotency_in_progress") && reply.status() != 422);
    }

    /** The response, and its replay, are those of a path under no rule. */
    private Reply assertAsIfAbsent(String action, UnaryOperator<Call> withBody) {
        Reply plain = withBody.apply(client.post("/echo/plain/" + action)).send();

        Reply replay = assertReplays(withBody.apply(keyed("/echo/results/" + action)));

        assertThat(replay.response().body())
                .as(plain + " and " + replay)
                .isEqualTo(plain.response().body());
        assertThat(replay.header("Content-Type")).isEqualTo(plain.header("Content-Type"));
        return replay;
    }

    private static Call upload(Call call, String boundary, String file) {
        String body = """
                --%1$s\r
                Content-Disposition: form-data; name="title"\r
                \r
                tea\r
                --%1$s\r
                Content-Disposition: form-data; name="file"; filename="a.txt"\r
                Content-Type: text/plain\r
                \r
                %2$s\r
                --%1$s--\r
                """.formatted(boundary, file);
        return call.body("multipart/form-data; boundary=" + boundary, body.getBytes(UTF_8));
    }
}
