package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.redis.testing.RedisCluster;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.testing.Threads;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.util.JedisClusterCRC16;

class ClusterTest extends LiveFixture {
    private final RedisCluster cluster = Shared.cluster();

    private List<String> keys(RedisServer node) {
        return node.keys().stream().filter(key -> key.contains(namespace)).toList();
    }

    private RedisServer owner(RedisCluster among) {
        return among.primaries().stream()
                .filter(node -> !keys(node).isEmpty())
                .findAny()
                .orElseThrow();
    }

    private List<Integer> slots() {
        return cluster.primaries().stream()
                .flatMap(node -> keys(node).stream())
                .map(JedisClusterCRC16::getSlot)
                .toList();
    }

    @Test
    void limitsWithEqualKeysAndTheirReservesShareASlot() {
        start(
                        cluster.url(),
                        limit("a", "rate=5/minute", "key=company", "floor=2", "floor-key=user")
                                + limit("b", "rate=5/month", "key=company"))
                .limiter("a", "b")
                .acquire(ANA);
        assertThat(slots()).hasSize(3).containsOnly(slots().get(0));
    }

    @Test
    void aCallersBracesChooseNoSlot() {
        Limiter limiter = start(cluster.url(), limit("a", "rate=5/minute")).limiter("a");
        for (int i = 0; i < 30; i++) {
            limiter.acquire(Facts.of("user", "}{hot}" + i));
        }
        assertThat(slots().stream().distinct()).hasSizeGreaterThan(25);
    }

    @Test
    void aSlotMovesUnderLoadWithNoUnitLostOrDoubled() {
        Cupo cupo = start(cluster.url(), limit("a", "rate=1000000/hour") + limit("b", "rate=1000000/day"));
        Load load = closing(new Load(cupo.limiter("a", "b"), ANA));
        load.awaitProgress();
        int slot = slots().get(0);
        RedisServer from = owner(cluster);
        RedisServer to = cluster.primaries().get(cluster.primaries().indexOf(from) == 0 ? 1 : 0);

        to.call("CLUSTER", "SETSLOT", slot, "IMPORTING", from.text("CLUSTER", "MYID"));
        from.call("CLUSTER", "SETSLOT", slot, "MIGRATING", to.text("CLUSTER", "MYID"));
        from.call("MIGRATE", "127.0.0.1", to.port(), keys(from).get(0), 0, 5000);
        from.await("a step finds its keys apart", () -> errors(from).contains("TRYAGAIN"));
        for (Object key : (List<?>) from.call("CLUSTER", "GETKEYSINSLOT", slot, 1000)) {
            from.call("MIGRATE", "127.0.0.1", to.port(), key, 0, 5000);
        }
        load.awaitProgress();
        to.call("CLUSTER", "SETSLOT", slot, "NODE", to.text("CLUSTER", "MYID"));
        from.call("CLUSTER", "SETSLOT", slot, "NODE", to.text("CLUSTER", "MYID"));
        load.awaitProgress();
        load.close();

        assertThat(errors(from)).contains("ASK", "MOVED");
        assertThat(used(cupo.limiter("a"), ANA)).isEqualTo(load.admitted());
        assertThat(used(cupo.limiter("b"), ANA)).isEqualTo(load.admitted());
        assertThat(events).isEmpty();
    }

    private static String errors(RedisServer node) {
        return node.text("INFO", "errorstats");
    }

    @Test
    void aPrimaryThatFailsLeavesTheOthersCounting() {
        Cupo cupo = start(cluster.url(), limit("a", "rate=5/hour"));
        Limiter limiter = cupo.limiter("a");
        List<Facts> callers =
                IntStream.range(0, 60).mapToObj(i -> Facts.of("user", "u" + i)).toList();
        RedisServer failing = cluster.primaries().get(1);
        failing.call("CONFIG", "SET", "min-replicas-to-write", 1);
        try {
            assertThat(callers.stream().map(caller -> isChecked(limiter.acquire(caller))))
                    .contains(true, false);
        } finally {
            failing.call("CONFIG", "SET", "min-replicas-to-write", 0);
        }
        awaitRecovery(cupo);
        assertThat(callers).allMatch(caller -> used(limiter, caller) == 1);
    }

    @Test
    void countingResumesOnTheReplicaOfAPrimaryThatDied() {
        RedisCluster mortal = closing(RedisCluster.start());
        Cupo cupo = start(mortal.url(), limit("a", "rate=10/hour"));
        Limiter limiter = cupo.limiter("a");
        limiter.acquire(ANA, 4);
        RedisServer primary = owner(mortal);
        RedisServer heir = mortal.addReplicaOf(primary);

        primary.kill();
        heir.await(
                "it has lost its primary",
                () -> heir.text("INFO", "replication").contains("link_status:down"));
        assertThat(isChecked(limiter.acquire(ANA, 2))).isFalse();
        heir.call("CLUSTER", "FAILOVER", "TAKEOVER");
        awaitRecovery(cupo);
        Threads.await("what was counted locally is in", () -> used(limiter, ANA) == 6);
    }

    /** Where a single Redis would answer READONLY, a node of a Cluster answers MOVED. */
    @Test
    void countingResumesOnTheNewPrimaryWhenTheOldHasBecomeItsReplica() {
        RedisCluster planned = closing(RedisCluster.start());
        Limiter limiter = start(planned.url(), limit("a", "rate=10/hour")).limiter("a");
        limiter.acquire(ANA, 4);
        RedisServer primary = owner(planned);
        RedisServer heir = planned.addReplicaOf(primary);

        heir.call("CLUSTER", "FAILOVER", "TAKEOVER");
        primary.await("it steps down", () -> primary.text("INFO", "replication").contains("role:slave"));

        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(5);
        assertThat(errors(primary)).contains("MOVED");
        assertThat(events).isEmpty();
    }
}
