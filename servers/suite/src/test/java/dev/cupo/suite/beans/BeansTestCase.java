package dev.cupo.suite.beans;

import dev.cupo.redis.testing.RedisServer;
import dev.cupo.suite.beans.app.BeansApi;
import dev.cupo.suite.beans.app.Components;
import dev.cupo.suite.harness.JakartaEeOnly;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Tests of one application made of CDI beans and EJBs, which registers nothing of Cupo's. */
@JakartaEeOnly
abstract class BeansTestCase extends ServerTestCase {
    /** The part of the policy that a test may change. */
    static final Path FILE = Path.of("target", "beans.properties").toAbsolutePath();

    static final String UNCHANGED = "cupo.language = en";

    /** Outlives each test class, as the deployment does, and ends with the JVM. */
    static RedisServer redis;

    @Deployment(testable = false)
    static WebArchive war() throws IOException {
        if (redis == null) {
            redis = RedisServer.start();
            Files.writeString(FILE, UNCHANGED);
        }
        return War.named("beans")
                .withRest(BeansApi.class)
                .dependingOn("cupo-jakarta-ee")
                .dependingOn("cupo-openapi")
                .dependingOn("cupo-redis")
                .parameter("cupo.config", FILE.toUri().toString())
                .parameter("cupo.listeners", Components.Witness.class.getName())
                .parameter("cupo.limit.remote.store", redis.url())
                .policy(BeansIT.POLICY, OpenApiIT.POLICY)
                .shared()
                .build()
                .addAsResource(new StringAsset(BeansIT.MICROPROFILE), "META-INF/microprofile-config.properties");
    }
}
