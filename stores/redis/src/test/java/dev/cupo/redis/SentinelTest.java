package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Limiter;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.testing.Threads;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SentinelTest extends LiveFixture {
    private static final String POLICY = limit("a", "rate=1000000/hour");

    private RedisServer primary;
    private RedisServer replica;
    private RedisServer sentinel;
    private String url;

    @BeforeEach
    void startServers() {
        primary = closing(RedisServer.start("repl-diskless-sync-delay 0")).protect("data-secret");
        replica = closing(RedisServer.start("replicaof 127.0.0.1 " + primary.port(), "masterauth data-secret"))
                .protect("data-secret");
        replica.await("it replicates", () -> replica.text("INFO", "replication").contains("link_status:up"));
        sentinel = closing(RedisServer.sentinel(
                "sentinel monitor shop 127.0.0.1 " + primary.port() + " 1",
                "sentinel auth-pass shop data-secret",
                "sentinel down-after-milliseconds shop 1000",
                "sentinel failover-timeout shop 2000",
                "user watcher on >sentinel@secret +@all"));
        sentinel.await("it knows the replica", this::knowsTheReplica);
        RedisServer gone = closing(RedisServer.sentinel());
        gone.kill();
        url = "redis-sentinel://:data-secret@" + gone.address() + "," + sentinel.address()
                + "/shop?sentinel-user=watcher&sentinel-password=sentinel@secret";
    }

    private boolean knowsTheReplica() {
        return ((List<?>) sentinel.call("SENTINEL", "REPLICAS", "shop"))
                .stream()
                        .map(fields -> ((List<?>) fields)
                                .stream().map(Connection::text).toList())
                        .anyMatch(fields -> fields.containsAll(List.of("slave", "ok")));
    }

    private boolean isPromoted() {
        List<?> address = (List<?>) sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "shop");
        return Connection.text(address.get(1)).equals(Integer.toString(replica.port()));
    }

    @Test
    void countingMovesToTheReplicaWhenThePrimaryDiesUnderLoad() {
        Cupo cupo = start(url, POLICY);
        Limiter limiter = cupo.limiter("a");
        Load load = closing(new Load(limiter, ANA));
        replica.await("it has the counter", () -> !replica.keys().isEmpty());
        load.awaitProgress();
        primary.kill();
        Threads.await("the outage is noticed", () -> !events.isEmpty());
        load.awaitProgress();
        load.close();

        // Replication lags, and the calls in flight may not have run, so a few units can be lost. None counts twice.
        Threads.await("what was counted locally is in", () -> used(limiter, ANA) > load.admitted() - 50);
        assertThat(used(limiter, ANA)).isLessThanOrEqualTo(load.admitted());
        assertThat(events).containsExactly("failed", "recovered");
        assertThat(log).doesNotContain("secret");
    }

    @Test
    void aPlannedFailoverIsFollowedWhileTheOldPrimaryStillTakesWrites() {
        Limiter limiter = start(url, POLICY).limiter("a");
        limiter.acquire(ANA);
        sentinel.call("SENTINEL", "FAILOVER", "shop");
        Threads.await("steps reach the new primary", () -> {
            limiter.acquire(ANA);
            // A promotion cuts the replica's connections, so it is asked nothing until that is over.
            return isPromoted() && replica.text("INFO", "commandstats").contains("cmdstat_eval");
        });
        assertThat(primary.text("INFO", "replication")).contains("role:master");
        assertThat(events).isEmpty();
    }

    @Test
    void saysWhenNoSentinelKnowsTheName() {
        start("redis-sentinel://" + sentinel.address() + "/shoop", POLICY);
        assertThat(log).contains("knows no primary named shoop");
    }
}
