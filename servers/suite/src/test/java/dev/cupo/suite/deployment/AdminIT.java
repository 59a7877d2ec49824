package dev.cupo.suite.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.deployment.app.LoginFilter;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.servlets.app.ActionServlet;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** cupo-admin installs itself: the console before the application's login, and a caller's usage after it. */
class AdminIT extends ServerTestCase {

    private static final String TOKEN = "a-token-for-the-tests";

    @Deployment(testable = false)
    static WebArchive war() {
        return War.named("administered")
                .dependingOn("cupo-admin")
                .withPackageOf(ActionServlet.class)
                .withPackageOf(LoginFilter.class)
                .webXml("""
                        <filter>
                          <filter-name>login</filter-name>
                          <filter-class>dev.cupo.suite.deployment.app.LoginFilter</filter-class>
                        </filter>
                        <filter-mapping><filter-name>login</filter-name><url-pattern>/app/*</url-pattern></filter-mapping>
                        <filter-mapping><filter-name>login</filter-name><url-pattern>/cupo/*</url-pattern></filter-mapping>
                        """)
                .policy("cupo.admin.token = " + TOKEN, """
                        cupo.publish.page = /limits
                        cupo.publish.usage = /app/usage
                        cupo.limit.user.rate = 2/minute
                        cupo.limit.user.paths = /app/*
                        cupo.limit.user.key = principal
                        """)
                .build();
    }

    @Test
    void thePagesAreServed() {
        Reply signIn = client.get("/cupo/admin").send();

        assertThat(signIn.status()).isEqualTo(401);
        assertThat(signIn.text()).contains("<title>Cupo</title>");
        assertThat(client.get("/limits?lang=es").send().text()).contains("Límites de uso", "2 solicitudes por minuto");
    }

    @Test
    void anOperatorRaisesAUserWhoThenReadsItWithoutSpending() {
        assertThat(asUser("/app/ok").statuses(3)).containsExactly(200, 200, 429);

        Reply raised = client.post("/cupo/admin/api/overrides")
                .header("Authorization", "Bearer " + TOKEN)
                .body("application/json", """
                        {"limit": "user", "fact": "principal", "value": "ana", "quota": 3, "who": "me", "why": "asked"}""")
                .send();

        assertThat(raised.status()).isEqualTo(200);
        assertThat(asUser("/app/usage").send().text()).contains("\"quota\":3", "\"remaining\":1");
        assertThat(asUser("/app/ok").statuses(2)).containsExactly(200, 429);
    }

    private Call asUser(String path) {
        return client.get(path).header("X-User", "ana");
    }
}
