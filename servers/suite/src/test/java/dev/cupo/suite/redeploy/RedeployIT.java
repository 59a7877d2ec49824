package dev.cupo.suite.redeploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cupo.redis.testing.RedisCluster;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.suite.harness.Client;
import dev.cupo.suite.harness.Connection;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.redeploy.app.VisitServlet;
import dev.cupo.suite.redeploy.probe.ProbeServlet;
import dev.cupo.suite.server.Descriptors;
import dev.cupo.suite.server.Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.container.test.api.OperateOnDeployment;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Redeploys a WAR that counts on disk, in Ehcache and in each kind of Redis, while another, without Cupo, watches the JVM. */
@ExtendWith(ArquillianExtension.class)
@RunAsClient
class RedeployIT {

    private static final int ROUNDS = 5;
    private static final String TOKEN = "the-token-of-the-redeployed-console";

    private static final String OFF_HEAP = "cupo.store.uri = classpath:off-heap-ehcache.xml";
    private static final Path CONFIG = Path.of("target/redeployed.properties").toAbsolutePath();

    @ArquillianResource
    private Deployer deployer;

    @ArquillianResource
    @OperateOnDeployment("probe")
    private URI probe;

    @Deployment(name = "probe", testable = false)
    static WebArchive probe() {
        return War.named("probe")
                .aheadOfAuthentication()
                .withPackageOf(ProbeServlet.class)
                .build();
    }

    @Deployment(name = "redeployed", managed = false, testable = false)
    static WebArchive redeployed() {
        return War.named("redeployed")
                .aheadOfAuthentication()
                .dependingOn("cupo-admin")
                .dependingOn("cupo-jcache")
                .dependingOn("cupo-redis")
                .withPackageOf(VisitServlet.class)
                .without("cupo.store.dir")
                .without("cupo.clock")
                .parameter("cupo.config", "file:" + CONFIG)
                .withXmlBinding()
                .build()
                .addAsResource("off-heap-ehcache.xml");
    }

    @Test
    @OperateOnDeployment("probe")
    void redeploysKeepTheCountsAndLeaveNothingBehind() throws IOException {
        try (RedisServer redis = RedisServer.start();
                RedisServer sentinel = RedisServer.sentinelOf(redis.port());
                RedisCluster cluster = RedisCluster.of(1)) {
            List<RedisServer> stores =
                    List.of(redis, sentinel, cluster.primaries().get(0));
            String policy = policy(redis.url(), sentinel.sentinelUrl(), cluster.url());
            Set<String> before = holdings();
            Path process = Path.of("/proc", ask("pid").get(0));
            Set<String> openBefore = descriptorsOf(process);
            int logged = Server.current().log().length();

            for (int round = 0; round < ROUNDS; round++) {
                Files.writeString(CONFIG, policy + (round % 2 == 0 ? "" : OFF_HEAP));
                deployer.deploy("redeployed");
                use(new Client(probe.resolve("/redeployed/")), 99 - round);
                if (round == 0) {
                    assertThat(holdings())
                            .as("what the probe must be able to see")
                            .anyMatch(held -> held.startsWith("thread cupo-"))
                            .anyMatch(held -> held.startsWith("mbean dev.cupo") && held.contains("redeployed"))
                            .anyMatch(held -> held.startsWith("loader "));
                    assertThat(stores).allMatch(store -> store.clients() > 0);
                }
                deployer.undeploy("redeployed");
            }

            awaitNothingBut(before, this::holdings);
            awaitNothingBut(openBefore, () -> descriptorsOf(process));
            assertThat(stores).allMatch(store -> store.clients() == 0);
            assertThat(Server.current().log().substring(logged)).doesNotContain("create a memory leak", "Exception");
        }
    }

    private static String policy(String redis, String sentinel, String cluster) {
        return """
                cupo.namespace = redeployed
                cupo.store.timeout = 10s
                cupo.on-failure = refuse
                cupo.admin.token = %1$s
                cupo.publish.page = /limits

                cupo.limit.disk.rate = 100/24h
                cupo.limit.disk.paths = /visit/*
                cupo.limit.jcache.like = disk
                cupo.limit.jcache.rate = 100/minute
                cupo.limit.jcache.store = jcache
                cupo.limit.redis.like = disk
                cupo.limit.redis.store = %2$s
                cupo.limit.sentinel.like = disk
                cupo.limit.sentinel.store = %3$s
                cupo.limit.cluster.like = disk
                cupo.limit.cluster.store = %4$s
                cupo.limit.slots.concurrent = 9
                cupo.limit.slots.paths = /visit/*
                cupo.limit.slots.store = %2$s
                cupo.limit.closed.rate = 0/minute
                cupo.limit.closed.paths = /visit/closed
                """.formatted(TOKEN, redis, sentinel, cluster);
    }

    /** On connections that close, since a server may keep the last application that an open one used. */
    private static void use(Client application, int left) {
        try (Connection visit = application.get("/visit/").open()) {
            assertThat(visit.awaitLine("left:"))
                    .isEqualTo("left: cluster=%d disk=%<d jcache=99 redis=%<d sentinel=%<d slots=8".formatted(left));
        }
        assertThat(application.get("/limits").rawStatus()).isEqualTo(200);
        assertThat(application.get("/visit/closed").rawStatus()).isEqualTo(429);
        assertThat(application
                        .get("/cupo/admin/api/limits")
                        .header("Authorization", "Bearer " + TOKEN)
                        .rawStatus())
                .isEqualTo(200);
    }

    private Set<String> holdings() {
        Set<String> held = new TreeSet<>();
        // A server's pools grow and renew their threads, which differ only in their numbers.
        ask("threads").forEach(name -> held.add("thread " + name.replaceAll("\\d+", "N")));
        ask("mbeans").stream()
                .filter(name -> !name.contains("type=RequestProcessor"))
                .forEach(name -> held.add("mbean " + name));
        ask("copies?of=" + VisitServlet.class.getName()).forEach(copy -> held.add("loader " + copy));
        return held;
    }

    private static Set<String> descriptorsOf(Path process) throws IOException {
        return Descriptors.of(process).stream()
                .filter(target -> target.startsWith("socket:") || target.contains("redeployed"))
                .collect(Collectors.toSet());
    }

    private static void awaitNothingBut(Set<String> before, Callable<Set<String>> now) {
        await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(20))
                .untilAsserted(() -> assertThat(now.call())
                        .filteredOn(held -> !before.contains(held))
                        .isEmpty());
    }

    private List<String> ask(String question) {
        try (Connection answer = new Client(probe).get("/jvm/" + question).open()) {
            assertThat(answer.status()).isEqualTo(200);
            return answer.body();
        }
    }
}
