package dev.cupo.suite.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.AlsoOnCxf;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@AlsoOnCxf
class AnnotationsIT extends RestTestCase {

    static final String POLICY = """
            cupo.limit.declared.rate = 2/minute
            cupo.limit.declared.paths = none
            cupo.limit.accents.rate = 0/minute
            cupo.limit.accents.paths = none
            cupo.limit.accents.message = Pasó el "límite":\\n5 €
            """;

    @ParameterizedTest
    @CsvSource({
        "methods/in-place, Methods-inPlace, 2",
        "methods/named, declared, 2",
        "methods/overridden, Methods-overridden, 1",
        "class, WholeClass, 2",
        "interface/type, on-interface, 5",
        "interface/method, on-interface-method, 2",
        "superclass/type, on-superclass, 5",
        "superclass/method, on-superclass-method, 2",
        "generic, on-generic-method, 2",
        "locators/limited, on-locator, 2",
        "locators/dynamic, on-sub-resource, 2",
        "locators/subclass-proxy, on-sub-resource, 2",
        "locators/interface-proxy, behind-proxy, 2"
    })
    void anAnnotationIsEnforcedOnceWhereverItStands(String path, String limit, int quota) {
        Call call = client.get("/api/" + path);

        assertThat(call.statuses(quota)).containsOnly(200);
        assertThat(call.send().refusedBy()).isEqualTo(limit);
    }

    @Test
    void aLocatorsLimitDoesNotCoverOtherWaysToItsSubResource() {
        assertThat(client.get("/api/locators/free").statuses(3)).containsOnly(200);
    }

    @Test
    void repeatedAnnotationsAllApply() {
        Call call = client.get("/api/methods/repeated");
        call.statuses(2);
        assertThat(call.send().refusedBy()).isEqualTo("per-second");

        client.advanceClock(Duration.ofSeconds(1));

        assertThat(call.send().status()).isEqualTo(200);
        assertThat(call.send().refusedBy()).isEqualTo("per-minute");
    }

    @Test
    void aMethodsLimitAddsToItsClasss() {
        assertThat(client.get("/api/class/tighter").statuses(2)).containsExactly(200, 429);
        assertThat(client.get("/api/class").statuses(2)).containsExactly(200, 429);
    }

    @Test
    void notRateLimitedLiftsTheClasssLimit() {
        assertThat(client.get("/api/class/lifted").statuses(3)).containsOnly(200);
        assertThat(client.get("/api/class").send().remaining()).isEqualTo(1);
    }

    @Test
    void spellingsOfAPathParameterShareACounter() {
        assertThat(client.get("/api/methods/documents/d1").send().status()).isEqualTo(200);
        assertThat(client.get("/api/methods/documents/%641").send().status()).isEqualTo(429);
        assertThat(client.get("/api/methods/documents/d2").send().status()).isEqualTo(200);
    }

    @Test
    void headIsChargedOnceAsTheGetThatServesIt() {
        Call head = client.call("HEAD", "/api/methods/in-place");

        assertThat(head.send().remaining()).isEqualTo(1);
        assertThat(client.get("/api/methods/in-place").send().remaining()).isZero();
        Reply refusal = head.send();
        assertThat(refusal.status()).isEqualTo(429);
        assertThat(refusal.header("Retry-After")).isEqualTo("60");
    }

    @Test
    void preflightsLeaveTheQuotaAlone() {
        Call preflight = client.call("OPTIONS", "/api/class")
                .header("Origin", "https://app.example")
                .header("Access-Control-Request-Method", "GET");

        assertThat(preflight.statuses(2)).isSubsetOf(200, 204);
        assertThat(client.get("/api/class").statuses(3)).containsExactly(200, 200, 429);
    }

    @Test
    void aRefusalIsProblemJsonWhateverTheResourceProduces() {
        Call call = client.get("/api/methods/overridden")
                .header("Accept", "text/plain")
                .header("Accept-Language", "es");
        call.send();

        Reply refusal = call.send();

        assertThat(refusal.header("Content-Type")).startsWith("application/problem+json");
        assertThat(refusal.header("Cache-Control")).isEqualTo("no-store");
        assertThat(refusal.header("Retry-After")).isEqualTo("60");
        assertThat(refusal.json().required("detail").asString()).containsIgnoringCase("límite");
    }

    @Test
    void aMessageArrivesAsUtf8() {
        assertThat(client.get("/api/methods/accents")
                        .send()
                        .json()
                        .required("detail")
                        .asString())
                .isEqualTo("Pasó el \"límite\":\n5 €");
    }
}
