package dev.cupo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.jaxrs.RateLimited;
import jakarta.ws.rs.GET;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainTest {
    private Path policy;

    @BeforeEach
    void writePolicy(@TempDir Path folder) throws IOException {
        policy = Files.writeString(folder.resolve("limits.properties"), """
                cupo.facts = company, tier
                cupo.limit.api.rate = 10/minute
                cupo.limit.api.paths = /api/*
                cupo.limit.api.except = /api/health
                cupo.limit.api.key = company
                cupo.limit.api.quota.tier.pro = 300
                cupo.limit.document.rate = 5/24h
                cupo.limit.document.paths = POST /api/docs/{id}
                cupo.limit.document.key = path:id
                cupo.limit.document.unless.tier = sandbox
                cupo.limit.seats.capacity = 3
                cupo.limit.seats.paths = POST /api/seats
                cupo.limit.seats.key = company
                cupo.limit.code.concurrent = 1
                cupo.limit.code.paths = none
                """);
    }

    @Test
    void itShowsEachLimitsQuotaAndKeyAndWhyTheOthersAreNotMet() {
        assertThat(Run.of("explain", policy, "post", "/api/docs/%641", "company=acme", "tier=pro")
                        .out())
                .isEqualTo("""
                POST /api/docs/d1 meets:
                  api: /api/* matches
                    quota: 300 per minute, sliding (quota.tier.pro)
                    key:   company is acme
                    cost:  1
                  document: POST /api/docs/{id} matches
                    quota: 5 every 24 hours, sliding
                    key:   path:id is d1
                    cost:  1
                    given: tier is pro
                It does not meet:
                  code: only an annotation or code applies it
                  seats: none of [POST /api/seats] matches
                """);
    }

    @Test
    void aFreePathMeetsNothing() throws IOException {
        Files.writeString(policy, "cupo.limit.api.free = GET /api/usage", StandardOpenOption.APPEND);

        assertThat(Run.of("explain", policy, "GET", "/api/usage").out())
                .contains("meets: none", "api: GET /api/usage is free");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/api/health | tier=pro | api: it is left out by except [/api/health]",
                "/api/docs/d1 | tier=sandbox | but tier is sandbox, which unless.tier exempts",
                "/api/x | tier=pro | company is absent, so it counts by address",
                "/api/seats | tier=pro | refused with 400, because company is absent"
            })
    void itNamesTheCause(String path, String fact, String cause) {
        assertThat(Run.of("explain", policy, "POST", path, fact).out()).contains(cause);
    }

    @jakarta.ws.rs.Path("orders")
    public static class Orders {
        @GET
        @jakarta.ws.rs.Path("{id: \\w{1,9}}")
        @RateLimited(name = "reads", rate = "7/minute")
        public void one() {}

        @GET
        @jakarta.ws.rs.Path("count")
        public void count() {}

        @jakarta.ws.rs.Path("archive")
        public Orders archive() {
            return this;
        }
    }

    @Test
    void itFindsTheAnnotationsOfTheResourceThatAnswers(@TempDir Path war) throws IOException {
        String name = Orders.class.getName().replace('.', '/') + ".class";
        Path file = war.resolve("WEB-INF/classes/" + name);
        Files.createDirectories(file.getParent());
        try (InputStream bytes = Orders.class.getResourceAsStream("/" + name)) {
            Files.copy(bytes, file);
        }
        Files.writeString(war.resolve("WEB-INF/web.xml"), """
                <web-app>
                  <servlet><servlet-name>jakarta.ws.rs.core.Application</servlet-name></servlet>
                  <servlet-mapping>
                    <servlet-name>jakarta.ws.rs.core.Application</servlet-name><url-pattern>/v1/*</url-pattern>
                  </servlet-mapping>
                </web-app>
                """);

        assertThat(Run.of("explain", war, "GET", "/v1/orders/a1").out())
                .contains("reads: @RateLimited applies it to GET /v1/orders/{id}", "7 per minute");
        assertThat(Run.of("explain", war, "GET", "/v1/orders/archive/a1").out()).contains("7 per minute");
        assertThat(Run.of("explain", war, "GET", "/v1/orders/count").out()).contains("meets: none");
        assertThat(Run.of("explain", war, "POST", "/v1/orders/a1").out()).contains("meets: none");
    }

    @Test
    void anUnknownFactIsAnError() {
        Run run = Run.of("explain", policy, "GET", "/api", "teir=pro");

        assertThat(run.exit()).isEqualTo(Main.UNREADABLE);
        assertThat(run.err()).contains("Did you mean tier?");
    }
}
