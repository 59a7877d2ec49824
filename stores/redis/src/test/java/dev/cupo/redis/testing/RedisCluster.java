package dev.cupo.redis.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Three primaries on free loopback ports, each with a third of the slots. */
public final class RedisCluster implements AutoCloseable {
    private static final int PRIMARIES = 3;
    private static final int SLOTS = 16384;

    private final List<RedisServer> primaries = new ArrayList<>();

    private RedisCluster() {
        for (int i = 0; i < PRIMARIES; i++) {
            int busPort = RedisServer.freePort();
            RedisServer node = RedisServer.start("cluster-enabled yes", "cluster-port " + busPort);
            node.call("CLUSTER", "SET-CONFIG-EPOCH", i + 1);
            node.call("CLUSTER", "ADDSLOTSRANGE", i * SLOTS / PRIMARIES, (i + 1) * SLOTS / PRIMARIES - 1);
            primaries.forEach(earlier -> earlier.call("CLUSTER", "MEET", "127.0.0.1", node.port(), busPort));
            primaries.add(node);
        }
        for (RedisServer node : primaries) {
            node.await("the cluster is up", () -> node.text("CLUSTER", "INFO").contains("cluster_state:ok"));
        }
    }

    public static RedisCluster start() {
        return new RedisCluster();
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
    }
}
