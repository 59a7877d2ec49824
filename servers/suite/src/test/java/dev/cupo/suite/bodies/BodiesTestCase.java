package dev.cupo.suite.bodies;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.bodies.app.Shop;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.rest.app.Authentication;
import java.util.UUID;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Tests of one WAR of servlets and resources, whose bodies Cupo reads. */
abstract class BodiesTestCase extends ServerTestCase {

    static final String STATUS = "Idempotency-Status";
    static final String TEXT = "text/plain;charset=UTF-8";
    static final String JSON = "application/json";
    static final String FORM = "application/x-www-form-urlencoded";

    final String key = UUID.randomUUID().toString();

    @Deployment(testable = false)
    static WebArchive war() {
        return War.named("bodies")
                .withRest(Shop.class)
                .policy(IdempotencyIT.POLICY, IdempotentResourcesIT.POLICY, McpIT.POLICY, SizesIT.POLICY)
                .webXml("<error-page><location>/echo/error-page</location></error-page>")
                .shared()
                .build()
                .addClass(Authentication.class);
    }

    Call keyed(String path) {
        return client.post(path).header("X-User", "ana").header("Idempotency-Key", key);
    }

    /** Sends a request twice, checks that the second gets the first's response, and returns that. */
    Reply assertReplays(Call call) {
        Reply first = call.send();
        Reply repeat = call.send();

        assertThat(first.header(STATUS)).isEqualTo("created");
        assertThat(repeat.header(STATUS)).isEqualTo("replayed");
        assertThat(repeat.status()).isEqualTo(first.status());
        assertThat(repeat.response().body()).isEqualTo(first.response().body());
        assertThat(repeat.headers("Content-Type")).isEqualTo(first.headers("Content-Type"));
        assertThat(repeat.headers("X-Run")).isEqualTo(first.headers("X-Run"));
        assertThat(runs()).isEqualTo(1);
        return repeat;
    }

    int runs() {
        return Integer.parseInt(client.get("/runs?key=" + key).send().text());
    }

    static String error(Reply reply) {
        return reply.status() + " " + reply.json().required("code").asString();
    }
}
