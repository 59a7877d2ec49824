package dev.cupo.examples.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.redis.testing.RedisServer;
import java.time.Duration;
import java.util.List;

/** A primary, a replica and a Sentinel. Each fault returns once a primary answers again. */
final class SoakRedis implements AutoCloseable {
    private static final String NAME = "documents";

    /** Both are too short for the Sentinel to act. */
    private static final Duration PAUSE = Duration.ofSeconds(3);

    private static final Duration DOWNTIME = Duration.ofSeconds(2);

    private final RedisServer first =
            RedisServer.start("appendonly yes", "appendfsync no", "repl-diskless-sync-delay 0");
    private final RedisServer second = RedisServer.start(
            "appendonly yes", "appendfsync no", "repl-diskless-sync-delay 0", "replicaof 127.0.0.1 " + first.port());
    private final RedisServer sentinel = RedisServer.sentinel(
            "sentinel monitor " + NAME + " 127.0.0.1 " + first.port() + " 1",
            "sentinel down-after-milliseconds " + NAME + " 5000",
            "sentinel failover-timeout " + NAME + " 5000");

    String url() {
        return "redis-sentinel://" + sentinel.address() + "/" + NAME;
    }

    void pause() throws InterruptedException {
        primary().call("CLIENT", "PAUSE", PAUSE.toMillis(), "ALL");
        Thread.sleep(PAUSE.toMillis());
    }

    void restart() throws InterruptedException {
        RedisServer primary = primary();
        primary.kill();
        Thread.sleep(DOWNTIME.toMillis());
        primary.restart();
        primary.await("it has loaded", () -> primary.text("INFO", "persistence").contains("\nloading:0"));
    }

    /** Kills the primary, and once the replica has its place, starts it again to become the replica. */
    void failOver() {
        RedisServer old = primary();
        old.kill();
        sentinel.await("it promotes the replica", () -> !primary().equals(old));
        old.restart();
    }

    void awaitReplication() {
        RedisServer replica = primary().equals(first) ? second : first;
        replica.await("it replicates", () -> replica.text("INFO", "replication").contains("link_status:up"));
        sentinel.await(
                "it knows the replica",
                () -> ((List<?>) sentinel.call("SENTINEL", "REPLICAS", NAME))
                        .stream().anyMatch(fields -> texts(fields).containsAll(List.of("slave", "ok"))));
    }

    private RedisServer primary() {
        String port = texts(sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME))
                .get(1);
        return Integer.parseInt(port) == first.port() ? first : second;
    }

    private static List<String> texts(Object reply) {
        return ((List<?>) reply)
                .stream().map(text -> new String((byte[]) text, UTF_8)).toList();
    }

    @Override
    public void close() {
        sentinel.close();
        second.close();
        first.close();
    }
}
