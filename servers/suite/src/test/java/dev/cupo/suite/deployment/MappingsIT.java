package dev.cupo.suite.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.servlets.app.ActionServlet;
import java.util.UUID;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** A servlet that lies outside the declared filter's mapping. */
class MappingsIT extends ServerTestCase {

    private static final String POLICY = """
            cupo.size.small.paths = /app/*
            cupo.size.small.body = 10
            cupo.idempotency.orders.paths = /app/*
            cupo.idempotency.orders.scope = header:X-Account
            cupo.limit.new.rate = 1/minute
            cupo.limit.new.paths = /app/*
            cupo.limit.new.key = header:X-Account
            cupo.limit.new.replays = free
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
            <filter-mapping><filter-name>new-orders</filter-name><url-pattern>/*</url-pattern></filter-mapping>
            <filter-mapping><filter-name>the-rest</filter-name><url-pattern>/other/*</url-pattern></filter-mapping>
            """;

    private final String account = UUID.randomUUID().toString();

    @Deployment(testable = false)
    static WebArchive war() {
        return War.named("mappings")
                .dependingOn("cupo-servlet-filter")
                .withPackageOf(ActionServlet.class)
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

    private Call order(String key) {
        return client.post("/app/ok").header("X-Account", account).header("Idempotency-Key", key);
    }
}
