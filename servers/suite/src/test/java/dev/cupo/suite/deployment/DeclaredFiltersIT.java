package dev.cupo.suite.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.cupo.suite.deployment.app.LoginFilter;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.server.Server;
import dev.cupo.suite.servlets.app.ActionServlet;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.IntStream;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The filter declared twice, by address before the login and by user after it, with its policy in a file. */
class DeclaredFiltersIT extends ServerTestCase {

    private static final String POLICY = """
            cupo.errors = spanish
            cupo.limit.address.rate = 5/minute
            cupo.limit.address.paths = /app/*
            cupo.limit.user.rate = 2/minute
            cupo.limit.user.paths = /app/*
            cupo.limit.user.key = principal
            cupo.limit.user.message = Pasó el límite de 5 €
            cupo.idempotency.orders.paths = POST /app/*
            """;

    private static final String FILTERS = """
            <filter>
              <filter-name>by-address</filter-name>
              <filter-class>dev.cupo.servlet.RateLimitFilter</filter-class>
              <async-supported>true</async-supported>
              <init-param><param-name>limits</param-name><param-value>address</param-value></init-param>
            </filter>
            <filter>
              <filter-name>login</filter-name>
              <filter-class>dev.cupo.suite.deployment.app.LoginFilter</filter-class>
              <async-supported>true</async-supported>
            </filter>
            <filter>
              <filter-name>the-rest</filter-name>
              <filter-class>dev.cupo.servlet.RateLimitFilter</filter-class>
              <async-supported>true</async-supported>
            </filter>
            <filter>
              <filter-name>revocation</filter-name>
              <filter-class>dev.cupo.suite.deployment.app.RevocationFilter</filter-class>
              <async-supported>true</async-supported>
            </filter>
            <filter-mapping><filter-name>by-address</filter-name><url-pattern>/*</url-pattern></filter-mapping>
            <filter-mapping><filter-name>login</filter-name><url-pattern>/app/*</url-pattern></filter-mapping>
            <filter-mapping><filter-name>the-rest</filter-name><url-pattern>/*</url-pattern></filter-mapping>
            <filter-mapping><filter-name>revocation</filter-name><servlet-name>*</servlet-name></filter-mapping>
            """;

    @Deployment(testable = false)
    static WebArchive war() {
        return War.named("declared")
                .dependingOn("cupo-servlet-filter")
                .withPackageOf(ActionServlet.class)
                .withPackageOf(LoginFilter.class)
                .webXml(FILTERS)
                .parameter("cupo.config", "/WEB-INF/cupo.properties")
                .build()
                .addAsWebInfResource(new StringAsset(POLICY), "cupo.properties");
    }

    @Test
    void failedLoginsCountByAddress() {
        assertThat(client.get("/app/ok").statuses(6)).containsExactly(401, 401, 401, 401, 401, 429);
    }

    @Test
    void usersCountAfterTheLoginAndTheirRefusalsCostTheAddressNothing() {
        assertThat(as("ana").statuses(4)).containsExactly(200, 200, 429, 429);
        assertThat(as("luis").statuses(3)).containsExactly(200, 200, 429);
        assertThat(as("eva").statuses(2)).containsExactly(200, 429);
    }

    @Test
    void aRefusalIsInTheConfiguredStyleAndKeepsTheHeadersOfEarlierFilters() {
        Call call = as("ana").header("Origin", "https://app.example");
        call.statuses(2);

        Reply refusal = call.send();

        assertThat(refusal.json().at("/error/codigo").asString()).isEqualTo("LIMITE_EXCEDIDO");
        assertThat(refusal.json().at("/error/mensaje").asString()).isEqualTo("Pasó el límite de 5 €");
        assertThat(refusal.limit()).isEqualTo(2);
        assertThat(refusal.header("Access-Control-Allow-Origin")).isEqualTo("*");
        assertThat(refusal.header("Access-Control-Expose-Headers")).contains("Retry-After");
    }

    @Test
    void aReplayFollowsAFilterThatIsMappedToEveryServlet() {
        Call order = client.post("/app/ok").header("X-User", "ana").header("Idempotency-Key", "k");

        assertThat(order.send().header("Idempotency-Status")).isEqualTo("created");
        assertThat(order.header("X-Revoked", "yes").send().status()).isEqualTo(403);
    }

    @ParameterizedTest
    @CsvSource({
        "send-error, 403",
        "exception, 500",
        "error, 500",
        "async-timeout, 500",
        "async-exception, 500",
        "async-exception-after-dispatch, 500"
    })
    void theServersOwnErrorPageHasTheHeaders(String action, int status) {
        assumeFalse(
                Server.current().name().startsWith("TOMCAT") && action.startsWith("async-exception"),
                "Tomcat closes the connection with no answer");

        Reply reply = client.get("/app/" + action).header("X-User", "ana").send();

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.remaining()).isEqualTo(1);
    }

    @Test
    void anUntrustedPeersForwardingIsIgnoredAndLoggedOnce() throws IOException {
        int mark = Server.current().log().length();

        assertThat(IntStream.rangeClosed(1, 6)
                        .mapToObj(host -> client.get("/app/ok")
                                .header("X-Forwarded-For", "198.51.100." + host)
                                .send()
                                .status()))
                .endsWith(401, 429);

        await().pollDelay(Duration.ZERO)
                .untilAsserted(
                        () -> assertThat(Server.current().log().substring(mark).lines())
                                .filteredOn(line -> line.contains("cupo.proxies"))
                                .hasSize(1));
    }

    private Call as(String user) {
        return client.get("/app/ok").header("X-User", user);
    }
}
