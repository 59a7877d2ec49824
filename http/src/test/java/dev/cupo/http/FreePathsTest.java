package dev.cupo.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FreePathsTest {
    private static final String REMAINING = "X-RateLimit-Remaining";

    @RegisterExtension
    final Site site = new Site();

    @BeforeEach
    void deploy() {
        site.deploy("""
                cupo.limit.api.rate = 2/minute
                cupo.limit.api.paths = /*
                cupo.limit.api.free = GET /usage/*, POST /exports
                cupo.limit.api.key = principal
                cupo.limit.api.count = 2xx
                cupo.limit.api.ban = 1h
                cupo.limit.exports.rate = 1/hour
                cupo.limit.exports.paths = POST /exports
                cupo.limit.exports.advertise = never
                """);
    }

    @Test
    void aFreeRequestSeesTheLimitAndTakesNothing() {
        site.get("/").send();

        assertThat(site.get("/usage").send().response).containsEntry(REMAINING, "1");
        assertThat(site.get("/usage").as(null, "api").send().response).containsEntry(REMAINING, "1");
        assertThat(site.statuses(2, () -> site.get("/"))).containsExactly(200, 429);
    }

    @Test
    void aSpentLimitNeitherRefusesNorBansIt() {
        site.statuses(2, () -> site.get("/"));

        Call usage = site.get("/usage").send();

        assertThat(usage.status).isEqualTo(200);
        assertThat(usage.rateHeaders("X-RateLimit-")).isEqualTo("2 0 " + (Site.START + 61));
        assertThat(site.get("/usage").send().rateHeaders("X-RateLimit-")).isEqualTo("2 0 " + (Site.START + 61));
    }

    @Test
    void otherLimitsStillApplyAndTheirRefusalShowsIt() {
        site.call("POST", "/exports").send();

        Call refused = site.call("POST", "/exports").send();

        assertThat(refused.status).isEqualTo(429);
        assertThat(refused.response).containsEntry(REMAINING, "2").containsEntry("Retry-After", "3600");
    }

    @Test
    void itSeesTheStandingOfTheUserThatAuthenticationReveals() {
        site.get("/").announced().as("ana").send();

        assertThat(site.get("/usage").announced().as("ana").send().response).containsEntry(REMAINING, "1");
    }

    @Test
    void aPathThatIsFreeInOnlyOneReadingIsCharged() {
        assertThat(site.statuses(3, () -> site.get("/usage/../orders"))).containsExactly(200, 200, 429);
    }
}
