package dev.cupo.suite.servlets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Call;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathsIT extends ServletsTestCase {

    static final String POLICY = """
            cupo.limit.docs.rate = 1/minute
            cupo.limit.docs.paths = GET /v1/docs
            cupo.limit.document.rate = 1/minute
            cupo.limit.document.paths = /v1/docs/{id}
            cupo.limit.document.key = path:id
            cupo.limit.cors.rate = 2/minute
            cupo.limit.cors.paths = /cors/*
            """;

    @Test
    void theFilterNeedsNoRegistration() {
        assertThat(client.get("/v1/docs").send().text()).isEqualTo("the documents");
        assertThat(client.get("/v1/docs").send().refusedBy()).isEqualTo("docs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/v1/docs/",
                "/v1//docs",
                "//v1/docs",
                "/v1;a=1/docs",
                "/v1/docs;a=1",
                "/v1/%64ocs",
                "/v1/./docs",
                "/v1/x/../docs",
                "/v1/x/%2e%2e/docs",
                "/v1/x/..;/docs",
                "/v1%2Fdocs",
                "/v1/docs/.",
                "/v1/docs?a=1"
            })
    void noSpellingOfASpentPathReachesItsServlet(String variant) {
        client.get("/v1/docs").send();

        assertThat(client.get(variant).send().text()).doesNotContain("the documents");
    }

    @Test
    void aLongerNameIsAnotherPath() {
        assertThat(client.get("/v1/docsX").statuses(2)).containsExactly(200, 200);
    }

    @Test
    void spellingsOfAPathVariableShareACounter() {
        assertThat(client.get("/v1/docs/d1").send().status()).isEqualTo(200);
        assertThat(client.get("/v1/docs/%641").send().refusedBy()).isEqualTo("document");
        assertThat(client.get("/v1/docs/d2").send().status()).isEqualTo(200);
    }

    @Test
    void headCountsAsGet() {
        assertThat(client.call("HEAD", "/v1/docs").statuses(2)).containsExactly(200, 429);
        assertThat(client.get("/v1/docs").send().refusedBy()).isEqualTo("docs");
    }

    @Test
    void aBrowserGetsTheWholeQuota() {
        for (int pair = 0; pair < 2; pair++) {
            assertThat(preflight().send().status()).isEqualTo(200);
            assertThat(client.get("/cors/a").send().status()).isEqualTo(200);
        }
    }

    @Test
    void preflightsSpendAnAllowanceOfTheirOwn() {
        assertThat(preflight().statuses(3)).containsExactly(200, 200, 429);
        assertThat(client.get("/cors/a").statuses(3)).containsExactly(200, 200, 429);
    }

    private Call preflight() {
        return client.call("OPTIONS", "/cors/a")
                .header("Origin", "https://app.example")
                .header("Access-Control-Request-Method", "GET");
    }
}
