package dev.cupo.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Limiter;
import dev.cupo.redis.testing.Proxy;
import dev.cupo.redis.testing.RedisCluster;
import dev.cupo.redis.testing.RedisServer;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class OutageTest {
    abstract static class OnOneServer extends OutageContract {
        OnOneServer(RedisServer server) {
            super(server);
            closing(server);
        }

        @Override
        String urlOf(int port) {
            return "redis://127.0.0.1:" + port;
        }
    }

    @Nested
    class OnRedis extends OnOneServer {
        OnRedis() {
            super(RedisServer.start());
        }
    }

    @Nested
    class OnValkey extends OnOneServer {
        OnValkey() {
            super(RedisServer.valkey());
        }
    }

    @Nested
    class ThroughSentinel extends OutageContract {
        private RedisServer sentinel;

        ThroughSentinel() {
            super(RedisServer.start("repl-diskless-sync-delay 0"));
            closing(redis);
        }

        @Override
        String urlOf(int port) {
            sentinel = closing(RedisServer.sentinelOf(port));
            servers.add(sentinel);
            return sentinel.sentinelUrl();
        }

        @Test
        void aSentinelThatNeverAnswersStopsNoDeploymentAndIsNotMissedLater() throws IOException {
            String url = urlOf(redis.port());
            Proxy proxy = closing(new Proxy(sentinel));
            proxy.fallSilent();
            Cupo cupo = start(url.replace(":" + sentinel.port(), ":" + proxy.port()), TEN + SHORT_TIMEOUT);
            Limiter limiter = cupo.limiter("a");
            assertThat(isChecked(assertTimeout(PROMPTLY, () -> limiter.acquire(ANA))))
                    .isFalse();

            proxy.leadTo(sentinel);
            awaitRecovery(cupo);
            proxy.fallSilent();
            limiter.acquire(ANA);
            assertThat(used(limiter, ANA)).isEqualTo(2);
        }

        /** The Sentinel hears of the failover only after the old primary has turned a step down. */
        @Test
        void countingResumesOnTheNewPrimaryWhenTheOldAnswersReadOnly() {
            RedisServer heir = closing(RedisServer.start("replicaof 127.0.0.1 " + redis.port()));
            Limiter limiter = start(urlOf(redis.port()), TEN).limiter("a");
            limiter.acquire(ANA, 4);
            heir.await("it has the counter", () -> heir.keys().stream().anyMatch(key -> key.contains("}:a.")));
            heir.call("REPLICAOF", "NO", "ONE");
            redis.call("REPLICAOF", "127.0.0.1", heir.port());

            CompletableFuture<Decision> step = CompletableFuture.supplyAsync(() -> limiter.acquire(ANA));
            redis.await(
                    "it turns the step down",
                    () -> redis.text("INFO", "errorstats").contains("READONLY"));
            sentinel.call("SENTINEL", "REMOVE", RedisServer.PRIMARY);
            sentinel.call("SENTINEL", "MONITOR", RedisServer.PRIMARY, "127.0.0.1", heir.port(), 1);

            assertThat(step.join().remaining()).isEqualTo(5);
            assertThat(events).isEmpty();
        }
    }

    /** One primary for all tests, since a new one waits two seconds before it serves. */
    @Nested
    class OnACluster extends OutageContract {
        @AutoClose
        private static RedisCluster cluster;

        @BeforeAll
        static void startCluster() {
            cluster = RedisCluster.of(1);
        }

        OnACluster() {
            super(cluster.primaries().get(0));
        }

        @Override
        String urlOf(int port) {
            redis.call("CONFIG", "SET", "cluster-announce-port", port);
            redis.await(
                    "it names the port", () -> redis.text("CLUSTER", "NODES").contains(":" + port + "@"));
            return "redis-cluster://127.0.0.1:" + port;
        }
    }
}
