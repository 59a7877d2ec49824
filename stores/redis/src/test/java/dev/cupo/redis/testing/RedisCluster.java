package dev.cupo.redis.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Primaries on free loopback ports, each with an equal share of the slots. */
public final class RedisCluster implements AutoCloseable {
    private static final int SLOTS = 16384;

    private final List<RedisServer> primaries = new ArrayList<>();
    private final List<RedisServer> replicas = new ArrayList<>();

    private RedisCluster(int size) {
        for (int i = 0; i < size; i++) {
            RedisServer node = join(i + 1);
            node.call("CLUSTER", "ADDSLOTSRANGE", i * SLOTS / size, (i + 1) * SLOTS / size - 1);
            primaries.add(node);
        }
        primaries.forEach(RedisCluster::awaitSlots);
    }

    private static void awaitSlots(RedisServer node) {
        node.await("the cluster is up", () -> node.text("CLUSTER", "INFO").contains("cluster_state:ok"));
    }

    private RedisServer join(int epoch) {
        int busPort = RedisServer.freePort();
        RedisServer node =
                RedisServer.start("cluster-enabled yes", "cluster-port " + busPort, "repl-diskless-sync-delay 0");
        node.call("CLUSTER", "SET-CONFIG-EPOCH", epoch);
        primaries.forEach(earlier -> earlier.call("CLUSTER", "MEET", "127.0.0.1", node.port(), busPort));
        return node;
    }

    public RedisServer addReplicaOf(RedisServer primary) {
        RedisServer replica = join(0);
        replicas.add(replica);
        String id = primary.text("CLUSTER", "MYID");
        replica.await(
                "it knows all primaries",
                () -> replica.text("CLUSTER", "NODES")
                                .lines()
                                .filter(node -> node.contains(" master "))
                                .count()
                        == primaries.size());
        replica.call("CLUSTER", "REPLICATE", id);
        replica.await("it replicates", () -> replica.text("INFO", "replication").contains("link_status:up"));
        awaitSlots(replica);
        return replica;
    }

    public static RedisCluster start() {
        return of(3);
    }

    public static RedisCluster of(int primaries) {
        return new RedisCluster(primaries);
    }

    public List<RedisServer> primaries() {
        return List.copyOf(primaries);
    }

    public String url() {
        return primaries.stream().map(RedisServer::address).collect(Collectors.joining(",", "redis-cluster://", ""));
    }

    @Override
    public void close() {
        primaries.forEach(RedisServer::close);
        replicas.forEach(RedisServer::close);
    }
}
