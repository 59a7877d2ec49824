package dev.cupo.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.errors.Body;
import dev.cupo.errors.BodyHook;
import dev.cupo.errors.BodyStyle;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalsTest {
    private static final String ONE_A_MINUTE = """
            cupo.limit.api.rate = 1/minute
            cupo.limit.api.paths = /*
            """;

    @RegisterExtension
    final Site site = new Site();

    private Call second(String more) {
        site.deploy(ONE_A_MINUTE + more);
        site.get("/").send();
        return site.get("/");
    }

    @ParameterizedTest
    @CsvSource({
        "problem, application/problem+json, rate_limited",
        "spanish, application/json, LIMITE_EXCEDIDO",
        "envelope, application/json, 2027-01-04T12:01:0",
        "flat, application/json, Too many requests",
        "HTML, text/html, <html"
    })
    void eachStyleHasItsBody(String style, String type, String content) {
        Call refused = second("cupo.errors = " + style).send();

        assertThat(refused.status).isEqualTo(429);
        assertThat(refused.response.get("Content-Type")).startsWith(type);
        assertThat(refused.body).contains(content);
    }

    @Test
    void aLimitWordsItsOwnRefusalInTheClientsLanguage() {
        Call refused = second("""
                cupo.limit.api.status = 402
                cupo.limit.api.code = pay_up
                cupo.limit.api.type = urn:example:pay
                cupo.limit.api.label = calls
                cupo.limit.api.message = Only {quota}.
                cupo.limit.api.message.es = Límite de {label}: {quota} {period}, espera {retry_after}.
                """).with("Accept-Language", "es-CO").send();

        assertThat(refused.status).isEqualTo(402);
        assertThat(refused.body).contains("pay_up", "urn:example:pay", "Límite de calls: 1 por minuto, espera 60.");
    }

    @Test
    void theRequestIdIsTheNamedFact() {
        Call refused = second("cupo.errors = spanish\ncupo.request-id = header:X-Trace")
                .with("X-Trace", "t-17")
                .send();

        assertThat(refused.body).contains("\"requestId\":\"t-17\"");
    }

    @Test
    void theApplicationCanWriteTheBody() {
        BodyStyle plain =
                explanation -> new Body("text/plain", explanation.code().getBytes(UTF_8));
        site.with("test.Plain", plain);

        assertThat(second("cupo.errors = test.Plain").send().body).isEqualTo("rate_limited");
    }

    @Test
    void aHookAddsMembersFromTheFacts() {
        BodyHook hook = (refusal, facts) -> Map.of("caller", facts.apply("ip"));
        site.with("test.Hook", hook);

        assertThat(second("cupo.errors.hook = test.Hook").send().body).contains("\"caller\":\"192.0.2.1\"");
    }

    @ParameterizedTest
    @CsvSource({"none,", "30s, 30", "auto, 60"})
    void retryAfterCanBeSilencedOrFixed(String setting, String header) {
        assertThat(second("cupo.limit.api.retry-after = " + setting)
                        .send()
                        .response
                        .get("Retry-After"))
                .isEqualTo(header);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "1.5", "many", "1e3"})
    void aBadCostGets400AndTakesNothing(String cost) {
        site.deploy(ONE_A_MINUTE + "cupo.limit.api.cost = query:n\ncupo.limit.api.status = 402");

        Call refused = site.get("/?n=" + cost).send();

        assertThat(refused.status).isEqualTo(400);
        assertThat(refused.body).contains("query:n");
        assertThat(site.get("/").send().status).isEqualTo(200);
    }

    @Test
    void aCostBeyondEveryNumberIsRefusedWithNoRetry() {
        site.deploy(ONE_A_MINUTE + "cupo.limit.api.cost = query:n");

        Call refused = site.get("/?n=" + "9".repeat(40)).send();

        assertThat(refused.status).isEqualTo(429);
        assertThat(refused.response).doesNotContainKey("Retry-After");
    }

    @Test
    void aRegionalLanguageHasTheLimitsMessageInThatLanguage() {
        site.deploy("""
                cupo.language = es-CO
                cupo.limit.closed.rate = 0/minute
                cupo.limit.closed.paths = /*
                cupo.limit.closed.message.es = Cerrado por hoy
                """);

        assertThat(site.get("/").send().body).contains("Cerrado por hoy");
    }
}
