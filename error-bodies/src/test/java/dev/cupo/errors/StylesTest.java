package dev.cupo.errors;

import static dev.cupo.errors.Samples.json;
import static dev.cupo.errors.Samples.render;
import static dev.cupo.errors.Samples.retryIn18Seconds;
import static dev.cupo.errors.Samples.text;
import static dev.cupo.errors.Samples.twentyPerMinute;
import static dev.cupo.errors.StandardStyle.ENVELOPE;
import static dev.cupo.errors.StandardStyle.FLAT;
import static dev.cupo.errors.StandardStyle.HTML;
import static dev.cupo.errors.StandardStyle.PROBLEM;
import static dev.cupo.errors.StandardStyle.SPANISH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class StylesTest {
    @Test
    void problem() {
        Body body = render(PROBLEM, null, retryIn18Seconds().violated(List.of("writes", "company")));

        assertThat(body.contentType()).isEqualTo("application/problem+json");
        assertThat(json(body)).isEqualTo(json("""
                {"type": "https://iana.org/assignments/http-problem-types#quota-exceeded",
                 "title": "Too Many Requests", "status": 429,
                 "detail": "You have reached the limit of 20 requests per minute. Try again in 18 seconds.",
                 "code": "rate_limited", "limit": "writes", "retry_after": 18,
                 "violated-policies": ["writes", "company"]}"""));
    }

    @Test
    void spanish() {
        Body body = render(SPANISH, null, retryIn18Seconds());

        assertThat(body.contentType()).isEqualTo("application/json");
        assertThat(json(body)).isEqualTo(json("""
                {"error": {"codigo": "LIMITE_EXCEDIDO", "campo": null, "detalles": [], "requestId": "id-1", "mensaje":
                 "Has alcanzado el límite de 20 solicitudes por minuto. Vuelve a intentarlo en 18 segundos."}}"""));
    }

    @Test
    void envelope() {
        assertThat(json(render(ENVELOPE, null, retryIn18Seconds()))).isEqualTo(json("""
                {"error": {"type": "rate_limit_error", "code": "rate_limit_exceeded", "request_id": "id-1",
                 "message": "You have reached the limit of 20 requests per minute. Try again in 18 seconds.",
                 "details": {"retry_at": "2027-03-01T10:00:18Z"}}}"""));
    }

    @Test
    void flat() {
        assertThat(json(render(FLAT, null, retryIn18Seconds()))).isEqualTo(json("""
                {"error": "Too many requests", "retry_after": 18,
                 "message": "You have reached the limit of 20 requests per minute. Try again in 18 seconds."}"""));
    }

    @Test
    void htmlKeepsMarkupAsText() {
        Body body = render(HTML, "es", twentyPerMinute().code("\"><b>").messages(Map.of("", "<i>límite</i> & €")));

        assertThat(body.contentType()).isEqualTo("text/html;charset=UTF-8");
        assertThat(text(body))
                .contains("<html lang=\"es\">", "<h1>Demasiadas solicitudes</h1>")
                .contains("<p>&lt;i&gt;límite&lt;/i&gt; &amp; €</p>", "content=\"&quot;&gt;&lt;b&gt;\"");
    }

    @ParameterizedTest
    @EnumSource
    void everyCauseIsExplainedInBothLanguagesHoweverLittleIsKnown(StandardStyle style) {
        for (Cause cause : Cause.values()) {
            for (Refusal.Builder refusal : List.of(
                    Refusal.builder(cause, "rule"),
                    Refusal.builder(cause, "rule").quota(1),
                    Refusal.builder(cause, "rule").quota(7).field("items"))) {
                Explanation english =
                        new ErrorBodies(style, "en", null).explain(refusal.build(), null, null, f -> null);
                Explanation spanish =
                        new ErrorBodies(style, "es", null).explain(refusal.build(), null, null, f -> null);

                assertThat(spanish.message()).isNotEqualTo(english.message());
                for (Explanation explanation : List.of(english, spanish)) {
                    Body body = style.render(explanation);
                    assertThat(explanation.message()).endsWith(".").doesNotContain("{", "null");
                    assertThat(text(body)).contains(explanation.message(), explanation.code());
                    assertThat(body.language()).isEqualTo(explanation.language());
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void withoutRetryAfterNothingSpeaksOfAWait(StandardStyle style) {
        assertThat(text(render(style, "en", twentyPerMinute()))).doesNotContain("retry_", "Try again");
    }

    @ParameterizedTest
    @CsvSource({"PROBLEM,/detail", "SPANISH,/error/mensaje", "ENVELOPE,/error/message", "FLAT,/message"})
    void anyTextSurvivesInJson(StandardStyle style, String pointer) {
        String message = "El \"límite\" de 5 €\n\\ \u0001 😀";

        Body body = render(style, null, twentyPerMinute().messages(Map.of("", message + "\uD800")));

        assertThat(json(body).at(pointer).asString()).isEqualTo(message + "?");
    }

    @ParameterizedTest
    @CsvSource({"PROBLEM,/field", "SPANISH,/error/campo", "ENVELOPE,/error/details/field"})
    void namesTheFieldAtFault(StandardStyle style, String pointer) {
        Body body = render(
                style, null, Refusal.builder(Cause.TOO_MANY_ITEMS, "invoice").field("items"));

        assertThat(json(body).at(pointer).asString()).isEqualTo("items");
    }

    @ParameterizedTest
    @CsvSource({
        "PROBLEM,CONCURRENCY,concurrency_limited",
        "PROBLEM,CAPACITY,capacity_exceeded",
        "SPANISH,BODY_TOO_LARGE,CUERPO_DEMASIADO_GRANDE",
        "SPANISH,IDEMPOTENCY_IN_PROGRESS,idempotency_in_progress",
        "FLAT,IDEMPOTENCY_KEY_REUSED,idempotency_key_reused",
        "ENVELOPE,STORE_FAILURE,service_unavailable"
    })
    void defaultCodes(StandardStyle style, Cause cause, String code) {
        assertThat(new ErrorBodies(style, null, null)
                        .code(Refusal.builder(cause, "x").build()))
                .isEqualTo(code);
    }

    @Test
    void thePolicySetsStatusCodeAndType() {
        Refusal.Builder storage = Refusal.builder(Cause.CAPACITY, "storage")
                .status(402)
                .code("full")
                .type("billing");

        assertThat(text(render(PROBLEM, null, storage)))
                .contains("\"type\":\"billing\",\"title\":\"Payment Required\",\"status\":402", "\"code\":\"full\"");
        assertThat(text(render(ENVELOPE, null, storage))).contains("\"type\":\"billing\",\"code\":\"full\"");
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(strings = {"a b", "a\r\nb", "<x>", "ñ"})
    void aMalformedRequestIdIsReplaced(String offered) {
        assertThat(requestId(ENVELOPE, offered)).matches("req_[0-9a-f]{32}").isNotEqualTo(requestId(ENVELOPE, offered));
        UUID id = UUID.fromString(requestId(SPANISH, offered));
        assertThat(List.of(id.version(), id.variant())).containsExactly(4, 2);
    }

    @Test
    void aRequestIdHasAtMost128Characters() {
        assertThat(requestId(ENVELOPE, "a".repeat(128))).isEqualTo("a".repeat(128));
        assertThat(requestId(ENVELOPE, "a".repeat(129))).startsWith("req_");
    }

    @Test
    void aStyleOfTheUsersGetsTheWholeExplanation() {
        BodyStyle plain =
                e -> new Body("text/plain", (e.code() + " " + e.requestId() + " " + e.title()).getBytes(UTF_8));

        assertThat(text(render(plain, "es", twentyPerMinute()))).isEqualTo("rate_limited id-1 Demasiadas solicitudes");
    }

    private static String requestId(BodyStyle style, String offered) {
        return new ErrorBodies(style, null, null)
                .explain(twentyPerMinute().build(), null, offered, f -> null)
                .requestId();
    }
}
