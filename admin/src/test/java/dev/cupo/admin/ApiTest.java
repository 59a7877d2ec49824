package dev.cupo.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.http.Endpoint;
import dev.cupo.policy.Policy;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ApiTest {
    private static final String REASON = "'who': 'on-call', 'why': 'asked'";

    private App app;

    @BeforeEach
    void start(@TempDir Path folder) {
        app = new App(folder, "cupo.admin.token = " + App.TOKEN + """

                cupo.limit.api.rate = 2/hour
                cupo.limit.api.paths = /api/*
                cupo.limit.api.key = company
                cupo.limit.api.quota.tier.pro = 5
                cupo.limit.trial.like = api
                cupo.limit.trial.rate = 1/hour
                cupo.limit.trial.mode = shadow
                cupo.limit.login.rate = 1/hour
                cupo.limit.login.paths = /login
                cupo.limit.login.key = bearer
                cupo.limit.login.ban = 1d
                cupo.limit.login.overridable = false
                """);
    }

    @AfterEach
    void stop() {
        app.close();
    }

    private void call(String company, int times) {
        IntStream.range(0, times).forEach(i -> app.call(company));
    }

    @Test
    void listsLimitsByPageWithThisServersFigures() {
        call("acme", 3);

        App.Answer first = app.admin("limits?size=2&history=true");
        assertThat(first.at("/total")).isEqualTo("3");
        assertThat(first.json().get("items")).hasSize(2);
        assertThat(first.at("/items/0/period/unit")).isEqualTo("hour");
        assertThat(first.at("/items/0/quotas/tier/pro")).isEqualTo("5");
        assertThat(first.at("/items/0/statistics")).contains("\"allowed\":2", "\"refused\":1", "\"scope\":\"server\"");
        assertThat(first.json()
                        .at("/items/0/history/allowed")
                        .valueStream()
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isEqualTo(2);
        assertThat(app.admin("limits?size=2&page=2").at("/items/0/name")).isEqualTo("trial");
        assertThat(app.admin("limits/trial").at("/mode")).isEqualTo("shadow");
        assertThat(app.admin("health").at("/stores/0/status")).isEqualTo("up");
    }

    @Test
    void findsKeysAndResetsThem() {
        call("a|b%", 4);
        call("big-pro", 3);
        app.get("/api/orders");

        App.Answer heaviest = app.admin("limits/api/heaviest");
        assertThat(heaviest.json().findValues("facts"))
                .hasToString("[{\"company\":\"big-pro\"}, {\"company\":\"a|b%\"}, {\"ip\":\"127.0.0.1\"}]");
        assertThat(app.admin("limits/api/heaviest?size=1&page=2").at("/items/0/used"))
                .isEqualTo("2");
        assertThat(app.admin("limits/api/usage?company=big-pro&tier=pro").at("/remaining"))
                .isEqualTo("2");
        assertThat(app.admin("limits/api/usage", "{'facts': {'company': 'a|b%'}}")
                        .at("/refusing"))
                .isEqualTo("true");
        assertThat(app.admin("refusals").at("/items/0/refusals")).isEqualTo("2");
        assertThat(app.admin("shadow-refusals?limit=trial").at("/items/0/facts/company"))
                .isEqualTo("a|b%");

        app.admin("limits/api/reset", "{'key': '" + heaviest.at("/items/1/key") + "', " + REASON + "}");
        assertThat(app.call("a|b%").header("X-RateLimit-Remaining")).isEqualTo("1");
        assertThat(app.admin("audit").at("/items/0")).contains("reset", "company=a|b%", "on-call", "asked");

        // Having been looked at does not keep a limit in the policy.
        app.reload("cupo.admin.token = " + App.TOKEN);
        assertThat(app.admin("refusals").at("/total")).isEqualTo("0");
    }

    @Test
    void liftsTheBanOfAKeyThatItKnowsOnlyByItsHmac() {
        app.get("/login", "Authorization", "Bearer sesame");
        app.get("/login", "Authorization", "Bearer sesame");
        App.Answer banned = app.admin("limits/login/heaviest");
        assertThat(banned.at("/items/0/banned_until")).endsWith("Z");

        app.admin("limits/login/pardon", "{'key': '" + banned.at("/items/0/key") + "', " + REASON + "}");

        assertThat(app.admin("limits/login/heaviest").at("/items/0")).contains("\"used\":1", "\"banned_until\":null");
        assertThat(banned.text()
                        + app.admin("refusals").text()
                        + app.admin("audit").text())
                .contains("pardon")
                .doesNotContain("sesame");
    }

    @Test
    void aRefusedKeyKeepsNoReplacedPolicyInMemory() {
        String policy = "cupo.admin.token = " + App.TOKEN
                + "\ncupo.limit.login.rate = 1/hour\ncupo.limit.login.paths = /login\ncupo.limit.login.key = bearer";
        app.reload(policy);
        IntStream.range(0, 2).forEach(i -> app.get("/login", "Authorization", "Bearer sesame"));
        WeakReference<Policy> replaced =
                new WeakReference<>(app.installation().gate().cupo().engine().policy());

        app.reload(policy);
        assertThat(app.get("/login", "Authorization", "Bearer sesame").status()).isEqualTo(429);
        System.gc();

        assertThat(replaced.get()).isNull();
        App.Answer listed = app.admin("refusals");
        assertThat(listed.at("/items/0/refusals")).isEqualTo("2");
        app.admin("limits/login/reset", "{'key': '" + listed.at("/items/0/key") + "', " + REASON + "}");
        assertThat(app.get("/login", "Authorization", "Bearer sesame").status()).isEqualTo(200);
    }

    @Test
    void aLimitsPathsIncludeTheResourcesThatItIsOn() {
        app.installation()
                .endpoints(
                        () -> List.of(new Endpoint("POST", "/rest", "/orders", "/orders", Set.of("login"), Set.of())));

        assertThat(app.admin("limits/login").at("/paths")).isEqualTo("[\"/login\",\"POST /rest/orders\"]");
    }

    @Test
    void eachShortTokenIsWarnedOfOnce() {
        List<String> logged = new CopyOnWriteArrayList<>();
        Logger log = Logger.getLogger("dev.cupo");
        log.setFilter(record -> logged.add(record.getMessage()));
        try {
            Stream.of("one", "one", "two").forEach(token -> app.reload("cupo.admin.token = " + token));
        } finally {
            log.setFilter(null);
        }

        assertThat(logged).filteredOn(line -> line.contains("short enough")).hasSize(2);
    }

    @Test
    void raisesAnIpv6ClientByTheNetworkThatIsListed() {
        app.reload("cupo.admin.token = " + App.TOKEN + "\ncupo.limit.any.rate = 1/hour\ncupo.limit.any.paths = /*");
        app.get("/x", "X-Forwarded-For", "2001:db8::1");
        assertThat(app.get("/x", "X-Forwarded-For", "2001:db8::2").status()).isEqualTo(429);
        String listed = app.admin("refusals?limit=any").at("/items/0/facts/ip");
        String raise = "{'limit': 'any', 'fact': 'ip', 'value': '%s', 'quota': 5, 'who': 'me', 'why': 'an office'}";

        assertThat(app.admin("overrides", raise.replace("%s", listed)).at("/items/0/value"))
                .isEqualTo("2001:db8::/56");
        assertThat(app.get("/x", "X-Forwarded-For", "2001:db8::3").header("X-RateLimit-Remaining"))
                .isEqualTo("3");
        assertThat(app.get("/x", "X-Forwarded-For", "2001:db9::1").header("X-RateLimit-Limit"))
                .isEqualTo("1");
        assertThat(app.admin("overrides", raise.replace("%s", "10.0.0.0/8")).at("/detail"))
                .contains("with /56");
    }

    @Test
    void setsAndRemovesAnOverride() {
        String acme = "{'limit': 'api', 'fact': 'company', 'value': 'acme', " + REASON;
        call("acme", 2);

        assertThat(app.admin("overrides", acme + ", 'quota': 10, 'until': '24h'}")
                        .at("/items/0/until"))
                .endsWith("Z");
        assertThat(app.call("acme").header("X-RateLimit-Remaining")).isEqualTo("7");
        app.admin("overrides", acme + ", 'quota': 'unlimited'}");
        assertThat(app.admin("limits/api/usage?company=acme").at("/quota")).isEqualTo("unlimited");

        assertThat(app.admin("overrides/remove", acme + "}").at("/total")).isEqualTo("0");
        assertThat(app.call("acme").status()).isEqualTo(429);
        assertThat(app.admin("overrides/remove", acme + "}").status()).isEqualTo(404);
        assertThat(app.admin("audit").json().findValuesAsString("action"))
                .containsExactly("remove-override", "set-override", "set-override");
    }

    @Test
    void namesWhatIsWrongAndChangesNothing() {
        call("acme", 2);
        String acme = "{'limit': 'api', 'fact': 'company', 'value': 'acme', " + REASON;

        assertProblem(app.admin("overrides", acme + "}"), 400, "quota: It is missing");
        assertProblem(app.admin("overrides", acme + ", 'quota': 1.5}"), 400, "quota: Expected a whole number");
        assertProblem(app.admin("overrides", acme + ", 'quota': 1, 'untill': '1h'}"), 400, "no member untill");
        assertProblem(app.admin("overrides", acme + ", 'quota': 1, 'until': '2001-01-01T00:00:00Z'}"), 400, "past");
        assertProblem(app.admin("overrides", acme + ", 'quota': 1, 'until': 'soon'}"), 400, "until: Expected");
        assertProblem(app.admin("overrides", acme.replace("api", "login") + ", 'quota': 1}"), 400, "not overridable");
        assertProblem(app.admin("overrides", acme), 400, "not JSON");
        assertProblem(app.admin("overrides", "[]"), 400, "JSON object");
        assertProblem(app.admin("overrides", " ".repeat(20_000)), 413, "16 KB");
        assertProblem(app.admin("limits/api/reset", "{'facts': {'company': 'acme'}, 'who': 'me'}"), 400, "why");
        assertProblem(app.admin("limits/api/usage"), 400, "company");
        assertProblem(app.admin("limits/api/usage?compny=acme"), 400, "compny");
        assertProblem(app.admin("limits/apy"), 404, "apy");
        assertProblem(app.admin("limits?page=0"), 400, "page");
        assertProblem(app.admin("limits/api/reset"), 405, "POST");

        assertThat(app.admin("audit").at("/total")).isEqualTo("0");
        assertThat(app.call("acme").status()).isEqualTo(429);
    }

    private static void assertProblem(App.Answer answer, int status, String detail) {
        assertThat(answer.at("/detail")).contains(detail);
        assertThat(answer.status()).isEqualTo(status);
    }
}
