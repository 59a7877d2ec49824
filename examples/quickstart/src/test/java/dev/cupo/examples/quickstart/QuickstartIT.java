package dev.cupo.examples.quickstart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Client;
import dev.cupo.examples.testkit.Deployment;
import dev.cupo.examples.testkit.Reply;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QuickstartIT {
    @AutoClose
    private static final Deployment APP = Deployment.start();

    private final Client client = APP.client();

    @BeforeEach
    void letEveryUnitReturn() {
        APP.clock().advance(Duration.ofMinutes(1));
    }

    @Test
    void theLimitInWebXmlAdmitsFiveAMinute() {
        assertAdmitsPerMinute(5, () -> client.get("/api/hello"));
    }

    @Test
    void theAnnotationAdmitsThreeAMinute() {
        assertAdmitsPerMinute(3, () -> client.post("/api/roll"));
    }

    @Test
    void aSpanishSpeakerIsRefusedInSpanish() {
        Client spanish = client.header("Accept-Language", "es");
        for (int i = 0; i < 5; i++) {
            assertThat(spanish.get("/api/hola").body()).isEqualTo("¡Hola!\n");
        }

        Reply refusal = spanish.get("/api/hola");

        assertThat(refusal.status()).isEqualTo(429);
        assertThat(refusal.text("/detail")).contains("límite", "60 segundos");
    }

    @Test
    void aPropertySetFromOutsideBeatsWebXmlOnEveryStart() {
        try (Deployment raised = Deployment.start(Map.of("cupo.limit.greetings.rate", "100/minute"))) {
            Client caller = raised.client();
            assertThat(caller.get("/api/hello").number("X-RateLimit-Limit")).isEqualTo(100);

            raised.restart();

            assertThat(caller.get("/api/hello").number("X-RateLimit-Limit")).isEqualTo(100);
        }
    }

    @Test
    void withNoTokenThereIsNoConsole() {
        assertThat(client.get("/cupo/admin").status()).isEqualTo(404);
    }

    @Test
    void anOverrideOutlastsARestartAndEndsOnTime() {
        try (Deployment app = Deployment.start(Map.of("cupo.admin.token", "a-token-for-the-tests"))) {
            Client caller = app.client();
            Client operator = caller.bearer("a-token-for-the-tests");
            operator.post("/cupo/admin/api/overrides", """
                    {"limit": "greetings", "fact": "ip", "value": "127.0.0.1", "quota": 50, "until": "2h",
                     "who": "on-call", "why": "A demonstration"}""");

            app.restart();
            app.clock().advance(Duration.ofHours(2).minusMillis(1));
            assertThat(caller.get("/api/hello").number("X-RateLimit-Limit")).isEqualTo(50);

            app.clock().advance(Duration.ofMillis(1));
            assertThat(caller.get("/api/hello").number("X-RateLimit-Limit")).isEqualTo(5);
            assertThat(operator.get("/cupo/admin/api/overrides").text("/total")).isEqualTo("0");
            assertThat(operator.get("/cupo/admin/api/audit").text("/items/0/why"))
                    .isEqualTo("A demonstration");
        }
    }

    private static void assertAdmitsPerMinute(int quota, Supplier<Reply> call) {
        for (int remaining = quota - 1; remaining >= 0; remaining--) {
            Reply reply = call.get();
            assertThat(reply.status()).isEqualTo(200);
            assertThat(reply.number("X-RateLimit-Limit")).isEqualTo(quota);
            assertThat(reply.number("X-RateLimit-Remaining")).isEqualTo(remaining);
            APP.clock().advance(Duration.ofSeconds(1));
        }

        Reply refusal = call.get();
        long wait = refusal.number("Retry-After");
        assertThat(refusal.status()).isEqualTo(429);
        assertThat(refusal.header("Content-Type")).startsWith("application/problem+json");
        assertThat(refusal.text("/code")).isEqualTo("rate_limited");
        assertThat(refusal.json().path("retry_after").asLong()).isEqualTo(wait).isEqualTo(60 - quota);

        APP.clock().advance(Duration.ofSeconds(wait).minusMillis(1));
        assertThat(call.get().status()).isEqualTo(429);
        APP.clock().advance(Duration.ofMillis(1));
        assertThat(call.get().status()).isEqualTo(200);
    }
}
