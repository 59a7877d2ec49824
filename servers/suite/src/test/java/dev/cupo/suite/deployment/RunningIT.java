package dev.cupo.suite.deployment;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import dev.cupo.redis.testing.Proxy;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Reply;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.server.Server;
import dev.cupo.suite.servlets.app.DocsServlet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What changes under a deployed WAR: its policy file, its store and the calendar. */
class RunningIT extends ServerTestCase {
    private static Path link;

    @AutoClose
    private static RedisServer stopped;

    @AutoClose
    private static RedisServer redis;

    @AutoClose
    private static Proxy silent;

    @Deployment(testable = false)
    static WebArchive war() throws IOException {
        link = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "policy")
                .resolve("current");
        publish("10/minute");
        stopped = RedisServer.start();
        stopped.kill();
        redis = RedisServer.start();
        silent = new Proxy(redis);
        silent.fallSilent();
        return War.named("running")
                .dependingOn("cupo-servlet-filter")
                .dependingOn("cupo-redis")
                .parameter("cupo.config", link.toUri().toString())
                .parameter("cupo.limit.shared.store", stopped.url())
                .parameter("cupo.limit.silent.store", silent.url())
                .policy("""
                        cupo.namespace = running
                        cupo.store.timeout = 1s
                        cupo.limit.edited.paths = /v1/docs/edited
                        cupo.limit.witness.like = edited
                        cupo.limit.witness.paths = /v1/docs/witness
                        cupo.limit.shared.rate = 1/minute
                        cupo.limit.shared.paths = /v1/docs/shared
                        cupo.limit.shared.on-failure = refuse
                        cupo.limit.silent.like = shared
                        cupo.limit.silent.paths = /v1/docs/silent
                        cupo.limit.month.rate = 1/month
                        cupo.limit.month.paths = /v1/docs/month
                        cupo.limit.month.zone = America/Bogota
                        """)
                .build()
                .addClass(DocsServlet.class);
    }

    /** As a mounted ConfigMap changes: the link is replaced, and no file is. */
    private static void publish(String rate) throws IOException {
        Path file = Files.createTempFile(link.getParent(), "version", ".properties");
        Files.writeString(file, "cupo.limit.edited.rate = " + rate);
        Files.move(Files.createSymbolicLink(link.resolveSibling("next"), file), link, ATOMIC_MOVE);
    }

    @Test
    void aSwappedFileAppliesWithUsageKeptAndABrokenOneIsIgnored() throws IOException {
        client.get("/v1/docs/edited").statuses(8);
        publish("20/minute");
        await().until(() -> client.get("/v1/docs/witness").send().limit() == 20);
        assertThat(client.get("/v1/docs/edited").send().remaining()).isEqualTo(11);

        publish("20/minuet");
        await().until(() -> Server.current().log().contains(link + " is ignored"));
        assertThat(client.get("/v1/docs/edited").send().remaining()).isEqualTo(10);
    }

    @Test
    void aStoreThatWasDownAtDeploymentIsUsedOnceItIsUp() {
        Call call = client.get("/v1/docs/shared");
        assertUnavailableInTime(call);

        stopped.restart();
        awaitAdmission(call);
        assertThat(call.send().refusedBy()).isEqualTo("shared");
    }

    @Test
    void soIsOneThatAcceptedAndNeverAnswered() {
        Call call = client.get("/v1/docs/silent");
        assertUnavailableInTime(call);

        silent.leadTo(redis);
        awaitAdmission(call);
        assertThat(call.send().refusedBy()).isEqualTo("silent");
    }

    /** The timeout is a second, and a connection is not given up for two. */
    private static void assertUnavailableInTime(Call call) {
        Reply reply = assertTimeout(Duration.ofMillis(1900), call::send);
        assertThat(reply.status()).isEqualTo(503);
        assertThat(reply.header("Retry-After")).isEqualTo("5");
    }

    private static void awaitAdmission(Call call) {
        await().until(() -> call.send().status() == 200);
    }

    @Test
    void februaryEndsAtMidnightInBogota() {
        client.get("/v1/docs/month").send();
        Instant now = client.advanceClock(Duration.ZERO);
        client.advanceClock(Duration.between(now, Instant.parse("2027-03-01T04:59:59Z")));
        assertThat(client.get("/v1/docs/month").send().refusedBy()).isEqualTo("month");
        client.advanceClock(Duration.ofSeconds(1));
        assertThat(client.get("/v1/docs/month").send().status()).isEqualTo(200);
    }
}
