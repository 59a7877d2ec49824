package dev.cupo.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cupo.redis.Request.Command;
import dev.cupo.redis.Request.Eval;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/** Records as strings that Redis expires: a byte for the format, then the value. */
final class RedisRecords implements Records {
    private static final byte FORMAT = 1;
    private static final byte[] NONE = {};

    private final Router router;
    private final Layout layout;

    RedisRecords(Router router, Layout layout) {
        this.router = router;
        this.layout = layout;
    }

    @Override
    public byte @Nullable [] get(String key, long now) {
        byte[] name = layout.record(key);
        if (!(router.call(router.slot(name), Command.of(Protocol.Command.GET, (Object) name))
                instanceof byte[] stored)) {
            return null;
        }
        int format = stored.length == 0 ? 0 : stored[0];
        if (format != FORMAT) {
            throw StoreException.unreadable(
                    "A record has format " + format + ", and this version of Cupo reads " + FORMAT, null);
        }
        return Arrays.copyOfRange(stored, 1, stored.length);
    }

    @Override
    public boolean replace(String key, byte @Nullable [] expected, byte @Nullable [] value, long lifetime, long now) {
        byte[] name = layout.record(key);
        List<byte[]> arguments = List.of(
                stored(expected),
                lifetime > 0 ? stored(value) : NONE,
                lifetime == FOREVER ? NONE : Long.toString(lifetime).getBytes(US_ASCII));
        return (Long) router.call(router.slot(name), new Eval(Script.REPLACE, List.of(name), arguments)) == 1;
    }

    private static byte[] stored(byte @Nullable [] value) {
        return value == null
                ? NONE
                : ByteBuffer.allocate(1 + value.length).put(FORMAT).put(value).array();
    }
}
