package dev.cupo.redis;

import dev.cupo.redis.testing.RedisServer;

class ValkeyFaultTest extends FaultTest {
    @Override
    RedisServer server(String... settings) {
        return RedisServer.valkey(settings);
    }
}
