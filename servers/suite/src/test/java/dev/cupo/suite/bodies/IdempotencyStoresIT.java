package dev.cupo.suite.bodies;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cupo.redis.testing.RedisServer;
import dev.cupo.suite.bodies.app.EchoServlet;
import dev.cupo.suite.harness.Call;
import dev.cupo.suite.harness.Connection;
import dev.cupo.suite.harness.Reply;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.server.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two Tomcats and one Redis, in real time. What is tested does not depend on the kind of server. */
@EnabledIfSystemProperty(named = "suite.server", matches = "tomcat-10")
class IdempotencyStoresIT {

    private static final Duration LEASE = Duration.ofSeconds(2);
    private static final String STATUS = "Idempotency-Status";

    @TempDir
    static Path folder;

    @AutoClose
    static RedisServer redis;

    @AutoClose
    static Node one;

    @AutoClose
    static Node two;

    private final String key = UUID.randomUUID().toString();

    @BeforeAll
    static void startServers() throws IOException {
        redis = RedisServer.start();
        one = node("one");
        two = node("two");
        Node.start(one, two);
    }

    private static Node node(String name) throws IOException {
        Path base = Files.createDirectory(folder.resolve(name));
        War war = War.named("stores")
                .dependingOn("cupo-servlet-filter")
                .dependingOn("cupo-jcache")
                .dependingOn("cupo-redis")
                .withPackageOf(EchoServlet.class)
                .without("cupo.clock")
                .parameter("cupo.store.dir", base.resolve("store").toString())
                .policy("""
                        cupo.namespace = stores
                        cupo.store.timeout = 5s
                        cupo.idempotency.memory.paths = /echo/memory/*
                        cupo.idempotency.jcache.paths = /echo/jcache/*
                        cupo.idempotency.jcache.store = jcache
                        cupo.idempotency.redis.paths = /echo/redis/*
                        cupo.idempotency.redis.store = %s
                        cupo.idempotency.redis.lease = %ds
                        """.formatted(redis.url(), LEASE.toSeconds()));
        return new Node(base, RedisServer.freePort(), war.build());
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory", "jcache", "redis"})
    void everyStoreFreesAKeyAfterAnErrorAndKeepsAResponse(String store) {
        String body = "año \0 😀".repeat(10_000);
        Call order = keyed(one, store + "/stream").body("text/plain", body);

        assertThat(keyed(one, store + "/send-error").send().status()).isEqualTo(403);
        assertThat(order.send().header(STATUS)).isEqualTo("created");

        Reply replay = order.send();
        assertThat(replay.header(STATUS)).isEqualTo("replayed");
        assertThat(replay.text()).isEqualTo(body);
        assertThat(keyed(one, store + "/stream").send().status()).isEqualTo(422);
    }

    @Test
    void aHundredRacingRepeatsThroughTwoServersRunTheHandlerOnce() {
        List<CompletableFuture<Reply>> racing = IntStream.range(0, 100)
                .mapToObj(i -> keyed(i % 2 == 0 ? one : two, "redis/stream").start())
                .toList();

        List<Reply> replies = racing.stream().map(CompletableFuture::join).toList();

        assertThat(runs(one) + runs(two)).isEqualTo(1);
        assertThat(replies).extracting(Reply::status).isSubsetOf(201, 409);
        assertThat(replies)
                .filteredOn(reply -> reply.headers(STATUS).contains("created"))
                .hasSize(1);
        assertThat(Stream.of(one, two).map(node -> keyed(node, "redis/stream").send()))
                .allSatisfy(reply -> assertThat(reply.header(STATUS)).isEqualTo("replayed"));
        assertThat(redis.keys()).isNotEmpty().noneMatch(name -> name.contains(key) || name.contains("ana"));
    }

    @Test
    void aLiveServerKeepsItsClaimAndAKilledOneLosesItButNotItsRecordsOnDisk() throws Exception {
        Call repeat = keyed(two, "redis/slow");
        two.client().post("/runs?key=" + key).send();
        keyed(one, "memory/stream").send();

        try (Connection first =
                keyed(one, "redis/slow").header("Content-Length", "0").open()) {
            first.awaitLine("begun");
            await().during(LEASE.plusMillis(500)).until(() -> repeat.send().status() == 409);
            one.close();
        }

        // Redis goes by its own clock, which no test can move.
        Thread.sleep(LEASE.toMillis());
        assertThat(repeat.send().header(STATUS)).isEqualTo("created");
        assertThat(runs(two)).isEqualTo(1);
        Node.start(one);
        assertThat(keyed(one, "memory/stream").send().header(STATUS)).isEqualTo("replayed");
        assertThat(storeFiles()).contains("idempotency:memory:").doesNotContain(key);
    }

    @Test
    void aResponseThatRedisMissedIsReplayedFromMemoryAndStoredWhenItReturns() {
        Call held = keyed(one, "redis/held");
        CompletableFuture<Reply> first = held.start();
        await().pollInterval(Duration.ofMillis(10)).until(() -> runs(one) == 1);

        redis.kill();
        try {
            one.client().post("/runs?key=" + key).send();
            assertThat(first.join().status()).isEqualTo(201);
            assertThat(held.send().header(STATUS)).isEqualTo("replayed");
            assertThat(keyed(two, "redis/held").send().status()).isEqualTo(503);
        } finally {
            redis.restart();
        }

        await().until(() -> redis.keys().stream().anyMatch(name -> name.contains("idempotency")));
        Reply elsewhere = await().until(keyed(two, "redis/held")::send, reply -> reply.status() != 503);
        assertThat(elsewhere.header(STATUS)).isEqualTo("replayed");
    }

    private Call keyed(Node node, String path) {
        return node.client().post("/echo/" + path).header("X-User", "ana").header("Idempotency-Key", key);
    }

    private int runs(Node node) {
        return Integer.parseInt(node.client().get("/runs?key=" + key).send().text());
    }

    private static String storeFiles() throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder.resolve("one/store"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(Files.readString(file, ISO_8859_1));
            }
        }
        return all.toString();
    }
}
