package dev.cupo.suite.servlets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResponsesIT extends ServletsTestCase {

    static final String POLICY = """
            cupo.limit.headers.rate = 1/minute
            cupo.limit.headers.paths = /headers/*
            cupo.limit.accents.rate = 0/minute
            cupo.limit.accents.paths = /accents
            cupo.limit.accents.message = Pasó el "límite":\\n5 €
            """;

    @ParameterizedTest
    @CsvSource({
        "ok, 200",
        "status?is=204, 204",
        "redirect, 302",
        "send-error, 403",
        "reset, 202",
        "flush, 200",
        "exception, 500",
        "error, 500",
        "async-status?is=422, 422",
        "async-timeout, 500"
    })
    void headersAppearOnceOnEveryKindOfAnswer(String action, int status) {
        Instant now = client.advanceClock(Duration.ZERO);

        Reply reply = client.get("/headers/" + action).send();

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.limit()).isEqualTo(1);
        assertThat(reply.remaining()).isZero();
        assertThat(Long.parseLong(reply.header("X-RateLimit-Reset")))
                .isBetween(now.getEpochSecond() + 60, now.getEpochSecond() + 61);
    }

    @Test
    void noErrorPageReplacesARefusal() {
        Reply refusal = spent().send();

        assertThat(refusal.refusedBy()).isEqualTo("headers");
        assertThat(refusal.header("Content-Type")).startsWith("application/problem+json");
        assertThat(refusal.header("Cache-Control")).isEqualTo("no-store");
        assertThat(refusal.remaining()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"200, 1", "1001, 2"})
    void retryAfterIsRoundedUpAndTrue(long waitMillis, long seconds) {
        Call call = spent();
        client.advanceClock(Duration.ofMinutes(1).minusMillis(waitMillis));

        Reply refusal = call.send();

        assertThat(refusal.header("Retry-After")).isEqualTo(Long.toString(seconds));
        assertThat(refusal.json().required("retry_after").asLong()).isEqualTo(seconds);
        client.advanceClock(Duration.ofSeconds(seconds));
        assertThat(call.send().status()).isEqualTo(200);
    }

    @Test
    void aMessageFromWebXmlArrivesAsUtf8() {
        assertThat(client.get("/accents").send().json().required("detail").asString())
                .isEqualTo("Pasó el \"límite\":\n5 €");
    }

    @Test
    void aSpanishSpeakerIsRefusedInSpanish() {
        Reply refusal = spent().header("Accept-Language", "es-CO, en;q=0.5").send();

        assertThat(refusal.json().required("detail").asString()).containsIgnoringCase("límite");
    }

    private Call spent() {
        Call call = client.get("/headers/ok");
        call.send();
        return call;
    }
}
