package dev.cupo.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.limit.PolicyException;
import dev.cupo.policy.Host;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Section;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Sources;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.BiConsumer;
import org.apache.catalina.authenticator.BasicAuthenticator;
import org.apache.tomcat.util.descriptor.web.LoginConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessTest {
    private static final String LIMITS = "/cupo/admin/api/limits";
    private static final String WITH_TOKEN = "cupo.admin.token = " + App.TOKEN + "\n";
    private static final String BEARER = "Bearer " + App.TOKEN;

    @TempDir
    Path folder;

    @Test
    void isThereOnlyWhileThePolicyInForceHasCredentials() {
        try (App app = new App(folder, "")) {
            assertThat(app.admin("limits").text()).isEqualTo("the application");

            app.reload(WITH_TOKEN);
            assertThat(app.admin("limits").at("/total")).isEqualTo("0");
            assertThat(app.get(LIMITS).status()).isEqualTo(401);
            assertThat(app.get(LIMITS).header("WWW-Authenticate")).startsWith("Bearer");
            assertThat(app.get("/cupo/admin").status()).isEqualTo(401);
            assertThat(app.get("/cupo/admin/api/nothing").status()).isEqualTo(401);
            assertThat(app.get("/cupo/administration").text()).isEqualTo("the application");

            assertThatThrownBy(() -> app.reload("cupo.admin.token = another-long-token\ncupo.mistake = 1"))
                    .isInstanceOf(PolicyException.class);
            assertThat(app.admin("limits").at("/total")).isEqualTo("0");

            app.reload(WITH_TOKEN + "cupo.admin.path = /ops/");
            assertThat(app.get("/ops/api/limits", "Authorization", BEARER).at("/total"))
                    .isEqualTo("0");

            app.reload("cupo.admin.token =");
            assertThat(app.admin("limits").text()).isEqualTo("the application");
        }
    }

    @Test
    void anAddressThatFailsTooOftenLearnsNothingAndLocksOutNobodyElse() {
        try (App app = new App(folder, WITH_TOKEN)) {
            BiConsumer<String, Integer> expect = (token, status) -> assertThat(
                            app.get(LIMITS, "Authorization", token, "X-Forwarded-For", "192.0.2.1")
                                    .status())
                    .isEqualTo(status);
            for (int i = 0; i < 10; i++) {
                expect.accept(BEARER, 200);
                expect.accept(BEARER + i, 401);
            }
            expect.accept("Bearer wrong", 429);
            expect.accept(BEARER, 429);
            assertThat(app.admin("limits").status()).isEqualTo(200);
        }
    }

    @Test
    void noLimitOfTheApplicationStarvesIt() {
        try (App app = new App(folder, WITH_TOKEN + "cupo.limit.all.rate = 0/minute\ncupo.limit.all.paths = /*")) {
            assertThat(app.call("acme").status()).isEqualTo(429);
            assertThat(app.admin("limits").at("/items/0/statistics/refused")).isEqualTo("1");
        }
    }

    @Test
    void refusesOtherSitesAndForms() {
        try (App app = new App(folder, WITH_TOKEN)) {
            assertThat(app.get(LIMITS, "Authorization", BEARER, "Sec-Fetch-Site", "same-site")
                            .status())
                    .isEqualTo(403);
            assertThat(app.get(LIMITS, "Authorization", BEARER, "Origin", "https://other.example")
                            .status())
                    .isEqualTo(403);
            assertThat(app.get(
                                    LIMITS,
                                    "Authorization",
                                    BEARER,
                                    "Origin",
                                    app.url("").replace("/shop", ""))
                            .status())
                    .isEqualTo(200);
            assertThat(app.send(
                                    "POST",
                                    "/cupo/admin/api/overrides",
                                    "{}",
                                    "Authorization",
                                    BEARER,
                                    "Content-Type",
                                    "text/plain")
                            .status())
                    .isEqualTo(415);
        }
    }

    @Test
    void theContainerSignsInUsersWhoseNamesGoInTheTrail() {
        String policy = "cupo.admin.role = ops\ncupo.limit.api.rate = 1/minute\ncupo.limit.api.paths = /api/*";
        try (App app = new App(folder, policy, (tomcat, context) -> {
            tomcat.addUser("operator", "secret");
            tomcat.addRole("operator", "ops");
            tomcat.addUser("customer", "secret");
            context.setLoginConfig(new LoginConfig("BASIC", "shop", null, null));
            context.getPipeline().addValve(new BasicAuthenticator());
        })) {
            assertThat(app.get(LIMITS).status()).isEqualTo(401);
            assertThat(app.get(LIMITS, "Authorization", basic("customer:secret"))
                            .status())
                    .isEqualTo(403);

            String reset = "{\"facts\": {\"ip\": \"192.0.2.1\"}, \"who\": \"another\", \"why\": \"asked\"}";
            String operator = basic("operator:secret");
            app.send(
                    "POST",
                    LIMITS + "/api/reset",
                    reset,
                    "Authorization",
                    operator,
                    "Content-Type",
                    "application/json");
            assertThat(app.get("/cupo/admin/api/audit", "Authorization", operator)
                            .at("/items/0/who"))
                    .isEqualTo("operator");

            for (int i = 0; i < 10; i++) {
                assertThat(app.get(LIMITS, "Authorization", basic("operator:" + i))
                                .status())
                        .isEqualTo(401);
            }
            assertThat(app.get(LIMITS, "Authorization", operator).status()).isEqualTo(429);
        }
    }

    private static String basic(String credentials) {
        return "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }

    @Test
    void toolsFindTheReaderOfItsProperties() {
        Settings settings = new Sources(path -> null, path -> null)
                .add(Map.of(
                        "cupo.admin.token", "two words",
                        "cupo.admin.rol", "ops",
                        "cupo.publish.page", "true",
                        "cupo.publish.json", "/limits",
                        "cupo.publish.usage", "/limits/",
                        "cupo.publish.except", "nothing"))
                .read();
        Policy policy = Policy.read(settings, Host.PLAIN);
        ServiceLoader.load(Section.class).forEach(section -> section.accept(settings, policy));

        assertThatThrownBy(settings::check)
                .hasMessageContainingAll(
                        "no space", "cupo.admin.role", "such as /limits", "same path", "No limit is named nothing")
                .hasMessageNotContaining("two words");
    }
}
