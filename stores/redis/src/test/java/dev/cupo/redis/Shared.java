package dev.cupo.redis;

import dev.cupo.redis.testing.RedisCluster;
import dev.cupo.redis.testing.RedisServer;

/** The servers of the tests that do them no harm. Each starts when it is first needed, and ends with the JVM. */
final class Shared {
    private static RedisServer redis;
    private static RedisServer valkey;
    private static RedisServer sentinel;
    private static RedisCluster cluster;

    private Shared() {}

    static synchronized RedisServer redis() {
        if (redis == null) {
            redis = RedisServer.start();
        }
        return redis;
    }

    static synchronized RedisServer valkey() {
        if (valkey == null) {
            valkey = RedisServer.valkey();
        }
        return valkey;
    }

    static synchronized RedisServer sentinel() {
        if (sentinel == null) {
            sentinel = RedisServer.sentinelOf(redis().port());
        }
        return sentinel;
    }

    static synchronized RedisCluster cluster() {
        if (cluster == null) {
            cluster = RedisCluster.start();
        }
        return cluster;
    }
}
