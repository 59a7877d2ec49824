package dev.cupo.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cupo.QuotaOverride;
import dev.cupo.admin.AdminInitializer;
import dev.cupo.http.Gate;
import dev.cupo.jaxrs.ResourceInitializer;
import dev.cupo.servlet.CupoInitializer;
import dev.cupo.servlet.Installation;
import io.swagger.v3.core.util.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.glassfish.jersey.servlet.ServletContainer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Swagger's own resource, on Jersey in Tomcat. */
class SwaggerTest {
    private static final String COMMON = """
            cupo.store.dir = none
            cupo.facts = company, tier
            cupo.publish.openapi = true
            cupo.limit.everything.rate = 1000/minute
            cupo.limit.everything.paths = none
            """;
    private static final String API = """
            cupo.limit.api.rate = 100/minute
            cupo.limit.api.paths = /api/orders/*
            cupo.limit.api.except = /api/orders/{id}/lines/*
            cupo.limit.api.key = company
            """;
    private static final HttpClient CLIENT = HttpClient.newHttpClient();
    private static final Tomcat tomcat = new Tomcat();

    private static Path policy;
    private static Gate gate;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException, LifecycleException {
        policy = Files.writeString(folder.resolve("cupo.properties"), COMMON);
        tomcat.setBaseDir(folder.toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Context context = tomcat.addContext("/shop", null);
        context.addParameter("cupo.config", "file:" + policy);
        List.of(new OpenApiInitializer(), new CupoInitializer(), new ResourceInitializer(), new AdminInitializer())
                .forEach(initializer -> context.addServletContainerInitializer(initializer, Shop.CLASSES));
        Tomcat.addServlet(context, "rest", ServletContainer.class.getName())
                .addInitParameter("jakarta.ws.rs.Application", Shop.class.getName());
        context.addServletMappingDecoded("/api/*", "rest");
        tomcat.start();
        gate = Installation.of(context.getServletContext()).gate();
    }

    @AfterAll
    static void stop() throws LifecycleException {
        tomcat.stop();
        tomcat.destroy();
    }

    private static HttpResponse<String> send(String method, String path) {
        URI uri = URI.create("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/shop/api" + path);
        HttpRequest request = HttpRequest.newBuilder(uri)
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    private static JsonNode paths(String properties) throws IOException {
        Files.writeString(policy, COMMON + properties);
        gate.reload();
        return Json.mapper().readTree(send("GET", "/openapi.json").body()).required("paths");
    }

    private static JsonNode operation(JsonNode paths, String method, String path) {
        return paths.required(path).required(method);
    }

    private static List<String> limits(JsonNode paths, String method, String path) {
        return operation(paths, method, path).path("x-rate-limits").findValuesAsText("name");
    }

    private static List<String> names(JsonNode object) {
        return object.properties().stream().map(member -> member.getKey()).toList();
    }

    @Test
    void eachOperationHasTheLimitsOfItsPathAndOfItsAnnotations() throws IOException {
        JsonNode paths = paths(API + """
                cupo.limit.writes.like = api
                cupo.limit.writes.unless.method = GET
                cupo.limit.writes.free = DELETE /api/orders/{id}
                """);

        assertThat(limits(paths, "get", "/orders")).containsOnly("api", "everything");
        assertThat(limits(paths, "post", "/orders")).containsOnly("api", "writes", "create", "everything");
        assertThat(limits(paths, "delete", "/orders/{id}")).containsOnly("api", "everything");
        assertThat(limits(paths, "get", "/orders/{id}/lines")).containsOnly("lines", "everything");
        assertThat(operation(paths, "get", "/orders/{id}/lines/count").toString())
                .doesNotContain("429", "RateLimit");
        assertThat(operation(paths, "get", "/health").toString()).doesNotContain("429", "RateLimit");
    }

    @Test
    void thePublishedJsonHasTheRoutesOfTheAnnotationsToo() throws IOException {
        paths("cupo.publish.json = /api/limits.json");
        JsonNode limits =
                Json.mapper().readTree(send("GET", "/limits.json").body()).required("limits");

        assertThat(limits)
                .map(limit ->
                        limit.required("name").asText() + " " + limit.required("routes") + limit.required("except"))
                .containsExactlyInAnyOrder(
                        "create [\"POST /api/orders\"][]",
                        "lines [\"GET /api/orders/{id}/lines\"][]",
                        "probes [][]",
                        "everything [\"/api/*\"][\"GET /api/health\",\"GET /api/orders/{id}/lines/count\"]");
    }

    @Test
    void theDocumentedRefusalIsTheOneThatIsSent() throws IOException {
        JsonNode documented = operation(
                        paths("cupo.limit.everything.order = 1\ncupo.headers = x-ratelimit, ietf-10"),
                        "post",
                        "/orders")
                .required("responses");
        HttpResponse<String> passed = send("POST", "/orders");
        send("POST", "/orders");
        HttpResponse<String> refused = send("POST", "/orders");

        assertThat(refused.statusCode()).isEqualTo(429);
        assertThat(names(documented.at("/default/headers")))
                .hasSize(5)
                .allMatch(name -> passed.headers().firstValue(name).isPresent());
        assertThat(names(documented.at("/429/headers")))
                .hasSize(6)
                .allMatch(name -> refused.headers().firstValue(name).isPresent());
        assertThat(documented.at("/429/headers/Retry-After/schema/type").asText())
                .isEqualTo("integer");
        assertThat(documented.at("/429/headers/RateLimit/schema/type").asText()).isEqualTo("string");
        JsonNode example = documented
                .at("/429/content")
                .required("application/problem+json")
                .required("example");
        assertThat(names(example)).isEqualTo(names(Json.mapper().readTree(refused.body())));
        assertThat(example.required("code").asText()).isEqualTo("too_many_orders");
    }

    @Test
    void whatTheApplicationWroteStays() throws IOException {
        JsonNode paths = paths(API + "cupo.limit.api.quota.tier.pro = 300\ncupo.publish.except = everything");

        JsonNode list = operation(paths, "get", "/orders");
        assertThat(list.required("operationId").asText()).isEqualTo("listOrders");
        assertThat(list.required("description").asText()).isEqualTo("""
                All the orders.

                **Usage limits**

                - **api**: 300 requests per minute (pro); 100 requests per minute (Other callers). Counted per company. \
                Each request stops counting one period after it was made.""");
        JsonNode refusal = operation(paths, "delete", "/orders/{id}").at("/responses/429");
        assertThat(refusal.required("description").asText()).isEqualTo("Slow down");
        assertThat(names(refusal.required("headers"))).contains("Retry-After");
    }

    @Test
    void noShadowLimitOrTenantIsShown() throws IOException {
        gate.cupo().setOverride(new QuotaOverride("everything", "company", "globex", 8888, "ana", "a launch", null));

        String document = paths(API + """
                cupo.limit.api.quota.company.acme = 7777
                cupo.limit.trial.like = api
                cupo.limit.trial.mode = shadow
                cupo.limit.special.like = api
                cupo.limit.special.when.company = initech
                cupo.limit.create.mode = shadow
                """).toString();

        assertThat(document)
                .contains("100 requests per minute")
                .doesNotContain("acme", "777", "globex", "888", "trial", "special", "initech", "too_many_orders");
    }

    @Test
    void aLimitWithItsOwnStatusAndNoWaitSaysSoInTheApplicationsLanguage() throws IOException {
        JsonNode list = operation(paths("""
                cupo.errors = spanish
                cupo.publish.except = everything
                cupo.limit.seats.capacity = 5
                cupo.limit.seats.paths = GET /api/orders
                cupo.limit.seats.status = 403
                cupo.limit.seats.label = <b>*seats*
                """), "get", "/orders");

        assertThat(names(list.required("responses"))).containsExactly("default", "403");
        assertThat(list.at("/responses/default").has("headers")).isFalse();
        assertThat(names(list.at("/responses/403/headers")))
                .contains("X-RateLimit-Limit")
                .doesNotContain("Retry-After");
        assertThat(list.at("/responses/403/content/application~1json/example/error")
                        .has("codigo"))
                .isTrue();
        assertThat(list.required("description").asText()).contains("**\\<b\\>\\*seats\\***: 5 unidades");
    }

    @Test
    void nothingIsAddedUnlessThePropertySaysSo() throws IOException {
        assertThat(paths(API).toString()).contains("x-rate-limits");
        Files.writeString(policy, COMMON.replace("= true", "= false") + API);
        gate.reload();

        assertThat(send("GET", "/openapi.json").body())
                .contains("listOrders")
                .doesNotContain("x-rate-limits", "RateLimit");
    }
}
