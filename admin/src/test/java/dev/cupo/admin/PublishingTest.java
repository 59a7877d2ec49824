package dev.cupo.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishingTest {
    private static final String POLICY = "cupo.admin.token = " + App.TOKEN + """

            cupo.publish.page = /limits
            cupo.publish.json = /limits.json
            cupo.publish.usage = /api/usage
            cupo.limit.api.rate = 2/minute
            cupo.limit.api.paths = /*
            cupo.limit.api.key = company
            cupo.limit.api.label = <general>
            cupo.limit.api.quota.tier.pro = 5000
            cupo.limit.api.quota.company.acme = 777
            cupo.limit.api.unless.company = initech
            cupo.limit.writes.rate = 30/month
            cupo.limit.writes.paths = /api/*
            cupo.limit.writes.key = company
            cupo.limit.writes.when.method = POST
            cupo.limit.writes.when.tier = free
            cupo.limit.writes.code = monthly_quota
            cupo.limit.writes.ban = 15m
            cupo.limit.bespoke.like = api
            cupo.limit.bespoke.label = bespoke
            cupo.limit.bespoke.when.company = globex
            cupo.limit.trial.like = api
            cupo.limit.trial.label = trial
            cupo.limit.trial.mode = shadow
            cupo.limit.strangers.rate = 2/minute
            cupo.limit.strangers.paths = /api/*
            cupo.limit.strangers.count = 401
            cupo.limit.strangers.advertise = never
            cupo.publish.except = strangers
            """;

    private App app;

    @BeforeEach
    void start(@TempDir Path folder) {
        app = new App(folder, POLICY);
    }

    @AfterEach
    void stop() {
        app.close();
    }

    private void override(String fact, String value, int quota) {
        String body = "{'limit': 'api', 'fact': '%s', 'value': '%s', 'quota': %d, 'who': 'me', 'why': 'asked'}";
        assertThat(app.admin("overrides", body.formatted(fact, value, quota)).status())
                .isEqualTo(200);
    }

    @Test
    void listsEachPlanAndRouteButNoShadowOrTenant() {
        override("company", "umbrella", 888);
        App.Answer json = app.get("/limits.json");

        assertThat(json.json().get("limits").findValuesAsString("name")).containsExactly("<general>", "writes");
        assertThat(json.at("/limits/0/quotas")).isEqualTo("{\"tier\":{\"free\":2,\"pro\":5000}}");
        assertThat(json.at("/limits/1")).contains("\"quota\":null", "{\"free\":30}", "/api/*", "monthly_quota", "429");
        assertThat(json.at("/headers/X-RateLimit-Reset")).contains("Unix");
        assertThat(json.text() + app.get("/limits").text())
                .contains("&lt;general&gt;", "5,000 requests per minute", "Counted per company.")
                .doesNotContain("acme", "777", "initech", "globex", "bespoke", "trial", "umbrella", "888", "strangers");
    }

    @Test
    void speaksSpanish() {
        assertThat(app.get("/limits", "Accept-Language", "es-CO").text())
                .contains("Límites de uso", "30 solicitudes", "durante 15 minutos");
        assertThat(app.get("/limits.json?lang=es").at("/limits/0/description")).startsWith("Hay un cupo por empresa.");
        assertThat(app.get("/limits?lang=xx").header("Content-Language")).isEqualTo("en");
    }

    private void publish(String properties) {
        app.reload("cupo.admin.token = " + App.TOKEN + """

                cupo.publish.json = /limits.json
                cupo.fact.portfolio = attribute:portfolio
                cupo.limit.api.rate = 5/minute
                cupo.limit.api.paths = /api/*
                """ + properties);
    }

    private String description(String language) {
        return app.get("/limits.json?lang=" + language).at("/limits/0/description");
    }

    @Test
    void callsEachFactByItsLabelOrItsUsualWord() {
        publish("""
                cupo.fact.account_id = attribute:account
                cupo.fact.nif = attribute:nif
                cupo.fact.silo = attribute:silo
                cupo.publish.label.nif = tax number
                cupo.publish.label.nif.es = NIF
                cupo.limit.api.key = account_id, nif, silo, header:X-Team
                """);

        assertThat(description("es")).startsWith("Hay un cupo por cuenta, NIF, «silo» y cabecera X-Team.");
        assertThat(description("en")).startsWith("Counted per account, tax number, silo and X-Team header.");
        assertThatThrownBy(() -> publish("cupo.publish.label.compnay = firm\ncupo.publish.label.tier.fr = offre"))
                .hasMessageContainingAll("Did you mean company?", ".en or .es");
    }

    @Test
    void aConditionIsNotListedAsAPlan() {
        publish("""
                cupo.publish.facts = tier, portfolio
                cupo.publish.label.portfolio.es = cartera
                cupo.limit.api.when.portfolio = true
                cupo.limit.api.quota.tier.pro = 60
                """);

        assertThat(app.get("/limits.json").at("/limits/0"))
                .contains("\"quota\":5,\"quotas\":{\"tier\":{\"pro\":60}},\"when\":{\"portfolio\":[\"true\"]}");
        assertThat(description("es")).contains("Solo se aplica a los clientes con cartera.");
    }

    @Test
    void aLimitIsListedOnlyIfItHasAPublicFigure() {
        String forOneTenant = """
                cupo.limit.one.capacity = unlimited
                cupo.limit.one.paths = none
                cupo.limit.one.quota.company.acme = 7
                """;
        publish(forOneTenant);
        assertThat(app.get("/limits.json").json().findValuesAsString("name")).containsExactly("api");

        publish(forOneTenant + "cupo.limit.one.quota.tier.free = 3");
        assertThat(app.get("/limits.json").text())
                .contains("\"quota\":\"unlimited\",\"quotas\":{\"tier\":{\"free\":3}}");
    }

    @Test
    void showsTheFiguresOfAMethodAndEachPlansReserve() {
        publish("""
                cupo.limit.api.quota.method.POST = 2
                cupo.limit.api.unless.method = OPTIONS
                cupo.limit.api.floor-key = company
                cupo.limit.api.floor = 1
                cupo.limit.api.floor.tier.pro = 2
                cupo.limit.api.floor.company.acme = 1
                """);

        assertThat(app.get("/limits.json").at("/limits/0/quotas")).isEqualTo("{\"method\":{\"POST\":2}}");
        assertThat(description("en"))
                .contains("Does not apply if the HTTP method is OPTIONS.", "a reserve of 1 (pro: 2),");
    }

    @Test
    void aPlanThatOnlyAShadowLimitKnowsIsNotNamed() {
        String body = "{'limit': 'trial', 'fact': 'tier', 'value': 'unreleased', 'quota': 9, 'who': 'me', 'why': 'x'}";

        assertThat(app.admin("overrides", body).status()).isEqualTo(200);
        assertThat(app.get("/limits.json").text()).contains("pro").doesNotContain("unreleased");
    }

    @Test
    void followsThePolicyAndOverridesOfAPlan() {
        override("tier", "pro", 6000);
        assertThat(app.get("/limits.json").at("/limits/0/quotas/tier/pro")).isEqualTo("6000");

        app.reload(POLICY.replace("30/month", "40/month").replace("cupo.publish.page = /limits", ""));
        assertThat(app.get("/limits.json").at("/limits/1/quotas/tier/free")).isEqualTo("40");
        assertThat(app.get("/limits").text()).isEqualTo("the application");
    }

    @Test
    void aCallerReadsTheirOwnUsageWithoutSpendingItEvenWhenItIsSpent() {
        app.send("POST", "/api/orders", "", "X-Company", "small");
        for (int i = 0; i < 3; i++) {
            App.Answer usage = app.get("/api/usage", "X-Company", "small");
            assertThat(usage.at("/plan")).isEqualTo("free");
            assertThat(usage.json().findValuesAsString("name")).containsExactly("<general>", "writes");
            assertThat(usage.json().findValuesAsString("remaining")).containsExactly("1", "29");
        }
        assertThat(app.call("small").status()).isEqualTo(200);

        assertThat(app.get("/api/usage", "X-Company", "small").at("/limits/0/remaining"))
                .isEqualTo("0");
        assertThat(app.get("/api/usage", "X-Company", "acme").at("/limits/0")).contains("\"quota\":777", "\"used\":0");
    }

    @Test
    void strangersGet401AndTheLimitOnFailuresCountsThem() {
        assertThat(IntStream.range(0, 3).map(i -> app.get("/api/usage").status()))
                .containsExactly(401, 401, 429);
    }

    @Test
    void anAddressCanReadOnlySoOften() {
        assertThat(IntStream.range(0, 121)
                        .map(i -> app.get("/limits.json").status())
                        .filter(status -> status != 200))
                .containsExactly(429);
    }
}
