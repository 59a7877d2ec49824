package dev.cupo.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.QuotaOverride;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stage ahead of a container's authentication. */
class ApproachTest {
    private static final String POLICY = """
            cupo.facts = tier
            cupo.fact.agent = header:User-Agent
            cupo.fact.staff = role:staff
            cupo.limit.a.rate = 2/minute
            cupo.limit.a.paths = /*
            """;

    @RegisterExtension
    final Site site = new Site();

    @ParameterizedTest
    @ValueSource(strings = {"key = ip", "key = ip, method", "unless.agent = monitor", "quota.agent.batch = 9"})
    void aLimitByAddressCountsFailedLogins(String property) {
        site.deploy(POLICY + "cupo.limit.a." + property);

        assertThat(site.statuses(3, () -> site.get("/").throughLogin(null))).containsExactly(401, 401, 429);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "key = global",
                "key = principal",
                "key = ip, form:user",
                "unless.principal = *",
                "unless.staff = staff",
                "quota.tier.pro = 9",
                "cost = attribute:cost",
                "replays = free\ncupo.idempotency.orders.paths = POST /orders"
            })
    void anyOtherLimitWaitsForTheFilter(String property) {
        site.deploy(POLICY + "cupo.limit.a." + property);

        assertThat(site.statuses(3, () -> site.get("/").throughLogin(null))).containsOnly(401);
    }

    @Test
    void neitherTheFilterNorAnAnnotationChargesAgain() {
        site.deploy(POLICY);

        assertThat(site.statuses(3, () -> site.get("/").throughLogin("ana").as("ana", "a")))
                .containsExactly(200, 200, 429);
    }

    @Test
    void anOverrideForTheUserAppliesInTheFilter() {
        site.deploy(POLICY).cupo().setOverride(new QuotaOverride("a", "principal", "ana", 1, "eva", "abuse", null));

        assertThat(site.statuses(2, () -> site.get("/").throughLogin("ana"))).containsExactly(200, 429);
        assertThat(site.statuses(2, () -> site.get("/").throughLogin("luis"))).containsExactly(200, 429);
    }
}
