package dev.cupo.suite.beans;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.suite.beans.faulty.Eager;
import dev.cupo.suite.beans.faulty.Faulty;
import dev.cupo.suite.harness.JakartaEeOnly;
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

@JakartaEeOnly
@ExtendWith(ArquillianExtension.class)
@RunAsClient
class BeanFaultsIT {

    @ArquillianResource
    private Deployer deployer;

    @Deployment(name = "faulty-beans", managed = false, testable = false)
    static WebArchive war() {
        return War.named("faulty-beans")
                .dependingOn("cupo-jakarta-ee")
                .withPackageOf(Faulty.class)
                .parameter("cupo.listeners", Eager.class.getName())
                .policy("cupo.facts = company", "cupo.limit.exports.rate = 1/minute", "cupo.limit.exports.paths = none")
                .build();
    }

    @Test
    void whatABeanExpectsInVainFailsTheDeployment() {
        assertThatThrownBy(() -> deployer.deploy("faulty-beans"))
                .isInstanceOf(DeploymentException.class)
                .hasMessageContainingAll(
                        "Faulty.limiter: No limit is named exprots",
                        "No limit is named epxorts",
                        "No fact is named compnay",
                        "asks for Cupo while Cupo is making it",
                        "unreachable(): CDI cannot intercept");
    }
}
