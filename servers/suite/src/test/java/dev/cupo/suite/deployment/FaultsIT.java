package dev.cupo.suite.deployment;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.suite.deployment.misspelt.MisspeltApi;
import dev.cupo.suite.harness.AlsoOnCxf;
import dev.cupo.suite.harness.War;
import org.jboss.arquillian.container.spi.client.container.DeploymentException;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A faulty WAR does not deploy, and the server's log says why. */
@ExtendWith(ArquillianExtension.class)
@RunAsClient
class FaultsIT {

    @ArquillianResource
    private Deployer deployer;

    @Deployment(name = "bad-policy", managed = false, testable = false)
    static WebArchive badPolicy() {
        return War.named("bad-policy")
                .dependingOn("cupo-servlet-filter")
                .parameter("cupo.limit.api.rate", "100/fortnight")
                .parameter("cupo.limit.api.pahts", "/api/*")
                .build();
    }

    @Deployment(name = "misspelt", managed = false, testable = false)
    static WebArchive misspelt() {
        return War.named("misspelt")
                .withRest(MisspeltApi.class)
                .parameter("cupo.limit.exports.rate", "1/minute")
                .parameter("cupo.limit.exports.paths", "none")
                .build();
    }

    @Test
    void aBadPolicyFailsWithEveryFaultAndTheNearestName() {
        assertThatThrownBy(() -> deployer.deploy("bad-policy"))
                .isInstanceOf(DeploymentException.class)
                .hasMessageContainingAll("100/fortnight", "cupo.limit.api.pahts", "cupo.limit.api.paths");
    }

    @AlsoOnCxf
    @Test
    void anUnknownNameInAnAnnotationFails() {
        assertThatThrownBy(() -> deployer.deploy("misspelt"))
                .isInstanceOf(DeploymentException.class)
                .hasMessageContainingAll("exprots", "exports", "No idempotency rule is named undeclared");
    }
}
