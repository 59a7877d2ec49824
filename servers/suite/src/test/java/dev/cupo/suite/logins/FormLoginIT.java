package dev.cupo.suite.logins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.TomcatAndJettyOnly;
import java.time.Duration;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** The Valve and the Handler, ahead of the container's FORM login, which never answers 401. */
@TomcatAndJettyOnly
class FormLoginIT extends ServerTestCase {

    private static final String FORM = "application/x-www-form-urlencoded";

    @Deployment(testable = false)
    static WebArchive war() {
        return Logins.war("form")
                .dependingOn("cupo-servlet-filter")
                .webXml("""
                        <login-config>
                          <auth-method>FORM</auth-method>
                          <realm-name>suite</realm-name>
                          <form-login-config>
                            <form-login-page>/login</form-login-page>
                            <form-error-page>/login?failed</form-error-page>
                          </form-login-config>
                        </login-config>
                        """)
                .policy("""
                        cupo.limit.failures.rate = 3/minute
                        cupo.limit.failures.paths = POST /j_security_check, /staff/*
                        cupo.limit.failures.count = 401, 403
                        """)
                .build();
    }

    @Test
    void failedLoginsAreThrottledAndThenSoIsTheRightPassword() {
        String session = newSession();

        assertThat(login(session, "ana", "wrong").statuses(3)).doesNotContain(429);
        assertThat(login(session, "ana", "right").send().refusedBy()).isEqualTo("failures");

        client.advanceClock(Duration.ofMinutes(1));

        assertThat(staffPageOf("ana").send().text()).isEqualTo("done");
    }

    @Test
    void loginsThatSucceedAreNotCounted() {
        for (int logins = 0; logins < 5; logins++) {
            Reply page = staffPageOf("ana").send();

            assertThat(page.text()).isEqualTo("done");
            assertThat(page.remaining()).isEqualTo(3);
        }
    }

    @Test
    void theContainers403sAreThrottled() {
        assertThat(staffPageOf("luis").statuses(4)).containsExactly(403, 403, 403, 429);
    }

    @Test
    void aLoginCountsInAnyFolderAndByAnyMethod() {
        String session = newSession();
        String guess = "j_security_check?j_username=ana&j_password=wrong";

        for (Call call : List.of(client.post("/a/" + guess), client.get("/" + guess), client.get("/b/c/" + guess))) {
            assertThat(call.header("Cookie", session).send().status()).isNotEqualTo(429);
        }

        assertThat(login(session, "ana", "wrong").send().status()).isEqualTo(429);
    }

    @Test
    void aUserWhoIsSignedInCannotGuessForFree() {
        String session = sessionOf(login(newSession(), "luis", "right").send());

        List<Integer> guesses = login(session, "ana", "wrong").statuses(4);

        // Tomcat does not check such a password at all, and passes the request on to the application.
        assertThat(guesses)
                .satisfiesAnyOf(
                        jetty -> assertThat(jetty.get(3)).isEqualTo(429),
                        tomcat -> assertThat(
                                        login(session, "ana", "right").send().text())
                                .isEqualTo("done"));
    }

    private String newSession() {
        return sessionOf(client.get("/staff/ok").send());
    }

    private Call staffPageOf(String user) {
        Reply redirect = login(newSession(), user, "right").send();
        assertThat(redirect.header("Location")).contains("/staff/ok");
        return client.get("/staff/ok").header("Cookie", sessionOf(redirect));
    }

    private Call login(String session, String user, String password) {
        return client.post("/j_security_check")
                .header("Cookie", session)
                .body(FORM, "j_username=" + user + "&j_password=" + password);
    }

    private static String sessionOf(Reply reply) {
        return reply.header("Set-Cookie").split(";", 2)[0];
    }
}
