package dev.cupo.suite.beans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.cupo.suite.harness.Client;
import dev.cupo.suite.harness.Reply;
import dev.cupo.suite.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The document that the server itself builds and serves. */
class OpenApiIT extends BeansTestCase {
    static final String POLICY = """
            cupo.publish.openapi = true
            cupo.limit.documented.rate = 100/minute
            cupo.limit.documented.paths = /api/cdi/*, /api/desk/quota/{any}
            cupo.limit.documented.key = company
            cupo.limit.documented.quota.tier.pro = 300
            cupo.limit.documented.quota.company.initech = 7777
            cupo.limit.unannounced.like = documented
            cupo.limit.unannounced.mode = shadow
            """;

    private JsonNode paths() {
        Reply reply = new Client(client.root().resolve("/"))
                .get("/openapi")
                .header("Accept", "application/json")
                .send();
        assertThat(reply.status()).as(reply.toString()).isEqualTo(200);
        return reply.json().required("paths");
    }

    /** WildFly has one document for all its applications, and begins each path with the context's. */
    private JsonNode get(String path) {
        JsonNode paths = paths();
        return paths.required(paths.has(path) ? path : "/beans" + path).required("get");
    }

    private List<String> limits(String path) {
        return get(path).path("x-rate-limits").findValuesAsString("name");
    }

    @Test
    void eachOperationHasTheLimitsOfItsPathAndOfItsAnnotations() {
        assertThat(limits("/api/cdi")).containsOnly("documented", "cdi");
        assertThat(limits("/api/desk/quota/{limit}")).containsOnly("documented");
        assertThat(get("/api/journal").toString()).doesNotContain("429", "RateLimit");
        assertThat(limits("/api/ejb")).containsOnly("ejb");
    }

    @Test
    void anOperationKeepsItsOwnAndGainsTheRefusalAndTheHeaders() {
        JsonNode operation = get("/api/cdi");

        assertThat(operation.required("operationId").asString()).isEqualTo("readCdi");
        assertThat(operation.required("description").asString())
                .startsWith("A bean's resource.")
                .containsOnlyOnce("300 requests per minute (pro)");
        JsonNode headers = operation.requiredAt("/responses/429/headers");
        assertThat(headers.propertyNames())
                .containsOnly("X-RateLimit-Limit", "X-RateLimit-Remaining", "X-RateLimit-Reset", "Retry-After");
        assertThat(headers.requiredAt("/Retry-After/schema/type").asString()).isEqualTo("integer");
        assertThat(operation.required("responses").values())
                .hasSize(2)
                .allMatch(response -> response.path("headers").has("X-RateLimit-Remaining"));
    }

    @Test
    void noShadowLimitOrTenantIsShown() {
        assertThat(paths().toString()).contains("documented").doesNotContain("unannounced", "initech", "777");
    }

    @Test
    void theDocumentFollowsAReload() throws IOException {
        assumeFalse(Server.current() == Server.WILDFLY, "It serves a copy, which it makes at the first request");
        String example = "/responses/429/content/application~1problem+json/example/code";
        assertThat(get("/api/ejb").at(example).isMissingNode()).isTrue();
        try {
            Files.writeString(FILE, "cupo.errors = problem\ncupo.limit.cdi.mode = shadow");

            await().untilAsserted(() -> assertThat(limits("/api/cdi")).containsOnly("documented"));
            assertThat(get("/api/ejb").requiredAt(example).asString()).isEqualTo("rate_limited");
        } finally {
            Files.writeString(FILE, UNCHANGED);
            await().untilAsserted(() -> assertThat(limits("/api/cdi")).contains("cdi"));
        }
    }
}
