package dev.cupo.suite.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.deployment.app.LoginFilter;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.servlets.app.ActionServlet;
import java.util.UUID;
import java.util.function.Supplier;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters whose mappings leave a servlet out, are missing, or name a servlet. */
class MappingsIT extends ServerTestCase {

    private static final String POLICY = """
            cupo.size.small.paths = /app/*
            cupo.size.small.body = 10
            cupo.idempotency.orders.paths = /app/*
            cupo.idempotency.orders.scope = header:X-Account
            cupo.limit.new.rate = 1/minute
            cupo.limit.new.paths = /app/*
            cupo.limit.new.except = /app/guarded/*, /app/late/*, /app/later/*
            cupo.limit.new.key = header:X-Account
            cupo.limit.new.replays = free
            cupo.limit.closed.rate = 0/minute
            cupo.limit.closed.paths = /other/*
            """;

    private static final String FILTERS = """
            <filter>
              <filter-name>new-orders</filter-name>
              <filter-class>dev.cupo.servlet.RateLimitFilter</filter-class>
              <init-param><param-name>limits</param-name><param-value>new</param-value></init-param>
            </filter>
            <filter>
              <filter-name>the-rest</filter-name>
              <filter-class>dev.cupo.servlet.RateLimitFilter</filter-class>
            </filter>
            <filter>
              <filter-name>unmapped</filter-name>
              <filter-class>dev.cupo.servlet.RateLimitFilter</filter-class>
              <init-param><param-name>limits</param-name><param-value>closed</param-value></init-param>
            </filter>
            <filter>
              <filter-name>login</filter-name>
              <filter-class>dev.cupo.suite.deployment.app.LoginFilter</filter-class>
            </filter>
            <listener><listener-class>dev.cupo.suite.deployment.app.LateRegistrar</listener-class></listener>
            <servlet>
              <servlet-name>guarded</servlet-name>
              <servlet-class>dev.cupo.suite.servlets.app.ActionServlet</servlet-class>
            </servlet>
            <servlet-mapping><servlet-name>guarded</servlet-name><url-pattern>/app/guarded/*</url-pattern></servlet-mapping>
            <filter-mapping><filter-name>login</filter-name><servlet-name>guarded</servlet-name></filter-mapping>
            <filter-mapping><filter-name>new-orders</filter-name><url-pattern>/*</url-pattern></filter-mapping>
            <filter-mapping><filter-name>the-rest</filter-name><url-pattern>/other/*</url-pattern></filter-mapping>
            """;

    private final String account = UUID.randomUUID().toString();

    @Deployment(testable = false)
    static WebArchive war() {
        return War.named("mappings")
                .dependingOn("cupo-servlet-filter")
                .withPackageOf(ActionServlet.class)
                .withPackageOf(LoginFilter.class)
                .webXml(FILTERS)
                .policy(POLICY)
                .build();
    }

    @Test
    void sizesHold() {
        Call tooLong = order("k").body("text/plain", "eleven long");

        assertThat(tooLong.send().status()).isEqualTo(413);
    }

    @Test
    void keysAreClaimedBeforeALimitThatLeavesReplaysFree() {
        assertThat(order("k").send().header("Idempotency-Status")).isEqualTo("created");
        assertThat(order("k").send().header("Idempotency-Status")).isEqualTo("replayed");
        assertThat(order("other").send().refusedBy()).isEqualTo("new");
    }

    @Test
    void aDeclarationWithNoMappingTakesNoLimitAway() {
        assertThat(client.get("/other/ok").send().refusedBy()).isEqualTo("closed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/app/guarded/ok", "/app/late/ok", "/app/later/ok"})
    void aReplayFollowsALoginHoweverItIsMapped(String path) {
        Supplier<Call> anonymous =
                () -> client.post(path).header("X-Account", account).header("Idempotency-Key", "k");

        assertThat(anonymous.get().header("X-User", "ana").send().header("Idempotency-Status"))
                .isEqualTo("created");
        assertThat(anonymous.get().header("X-User", "ana").send().header("Idempotency-Status"))
                .isEqualTo("replayed");
        assertThat(anonymous.get().send().status()).isEqualTo(401);
    }

    private Call order(String key) {
        return client.post("/app/ok").header("X-Account", account).header("Idempotency-Key", key);
    }
}
