package dev.cupo.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

class SpringBootTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private static ConfigurableApplicationContext shop;

    @BeforeAll
    static void start() {
        shop = run();
    }

    @AfterAll
    static void stop() {
        shop.close();
    }

    @Test
    void aPathIsLimitedAndNoErrorControllerReplacesTheRefusal() {
        assertThat(statuses("/api/orders/1", "/api/orders/1", "/api/orders/2")).containsOnly(200);

        HttpResponse<String> refusal = get("/api/orders/1");

        assertThat(refusal.statusCode()).isEqualTo(429);
        assertThat(refusal.headers().allValues("X-RateLimit-Limit")).containsExactly("2");
        assertThat(refusal.body()).contains("\"limit\":\"api\"");
    }

    @Test
    void theFilterFollowsTheApplicationsOwn() {
        assertThat(statuses("/api/me?user=ana", "/api/me?user=luis", "/api/me?user=ana"))
                .containsExactly(200, 200, 429);
    }

    @Test
    void aDeclaredFilterLimitsTheLoginsThatALaterOneAnswers() {
        assertThat(statuses("/login", "/login", "/login")).containsExactly(401, 401, 429);
    }

    @Test
    void aControllerRequiresALimit() {
        assertThat(statuses("/api/exports", "/api/exports")).containsExactly(200, 429);
    }

    @Test
    void anAsynchronousControllerIsChargedOnce() {
        assertThat(statuses("/api/reports", "/api/reports")).containsExactly(200, 429);
    }

    @Test
    void aBadPolicyStopsTheApplicationFromStarting() {
        assertThatThrownBy(() -> run("server.servlet.context-parameters.cupo.limit.api.pahts=/*"))
                .hasStackTraceContaining("failed to start");
    }

    private static ConfigurableApplicationContext run(String... properties) {
        return new SpringApplicationBuilder(Shop.class)
                .properties(
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "spring.main.banner-mode=off",
                        "logging.level.root=off")
                .properties(properties)
                .run();
    }

    private static List<Integer> statuses(String... paths) {
        return Stream.of(paths).map(path -> get(path).statusCode()).toList();
    }

    private static HttpResponse<String> get(String path) {
        URI uri = URI.create("http://127.0.0.1:" + shop.getEnvironment().getProperty("local.server.port") + path);
        return HTTP.sendAsync(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofString())
                .join();
    }
}
