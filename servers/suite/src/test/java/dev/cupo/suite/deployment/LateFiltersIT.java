package dev.cupo.suite.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.deployment.app.LoginFilter;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Client;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.server.Server;
import dev.cupo.suite.servlets.app.ActionServlet;
import java.net.URI;
import java.util.List;
import java.util.function.Supplier;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logins that a listener registers, where no annotation is read and no other filter is mapped by servlet name. */
@ExtendWith(ArquillianExtension.class)
@RunAsClient
class LateFiltersIT {

    @ArquillianResource
    private URI root;

    @Deployment(testable = false)
    static WebArchive war() {
        return War.named("late-filters")
                .metadataComplete()
                .dependingOn("cupo-servlet-filter")
                .withPackageOf(ActionServlet.class)
                .withPackageOf(LoginFilter.class)
                .webXml(
                        "<listener><listener-class>dev.cupo.suite.deployment.app.LateRegistrar</listener-class></listener>")
                .policy("cupo.idempotency.orders.paths = /app/*", "cupo.idempotency.orders.scope = header:X-Account")
                .build();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/app/late/ok", "/app/later/ok"})
    void noReplayPrecedesTheLogin(String path) {
        Supplier<Call> anonymous =
                () -> new Client(root).post(path).header("X-Account", path).header("Idempotency-Key", "k");
        // There Cupo cannot stand behind the filter, so it does not serve.
        boolean serves = Server.current() != Server.LIBERTY;

        assertThat(anonymous.get().header("X-User", "ana").send().status()).isEqualTo(serves ? 200 : 500);
        assertThat(anonymous.get().header("X-User", "ana").send().headers("Idempotency-Status"))
                .isEqualTo(serves ? List.of("replayed") : List.of());
        assertThat(anonymous.get().send().status()).isEqualTo(serves ? 401 : 500);
    }
}
