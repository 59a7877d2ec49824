package dev.cupo.redis;

import dev.cupo.redis.testing.RedisServer;

class ValkeyUnreadableTest extends UnreadableTest {
    @Override
    RedisServer server() {
        return RedisServer.valkey();
    }
}
