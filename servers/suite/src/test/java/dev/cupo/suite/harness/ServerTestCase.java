package dev.cupo.suite.harness;

import java.net.URI;
import java.time.Duration;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test of one WAR, which a subclass builds with {@link War} in a {@code @Deployment(testable = false)} method. */
@ExtendWith(ArquillianExtension.class)
@RunAsClient
public abstract class ServerTestCase {

    @ArquillianResource
    private URI root;

    protected Client client;

    /** Tests share a deployment, so each starts at a time when all that earlier ones took from a rate is back. */
    @BeforeEach
    void startWithFullQuotas() {
        client = new Client(root);
        client.advanceClock(Duration.ofHours(2));
    }
}
