package dev.cupo.redis;

import dev.cupo.redis.testing.RedisServer;

class ValkeyFullTest extends FullTest {
    @Override
    RedisServer server() {
        return RedisServer.valkey();
    }
}
