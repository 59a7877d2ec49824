package dev.cupo.redis;

import dev.cupo.store.spi.Background;
import dev.cupo.store.spi.Secrets;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreOptions;
import dev.cupo.store.spi.StoreProvider;
import dev.cupo.testing.TestClock;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/**
 * Opens a store whose script takes the caller's word for the time, so that a test clock drives it. Only the line that
 * reads Redis's clock differs. {@link RealClockTest} covers that line.
 */
public final class TestClockProvider implements StoreProvider {
    private static final String MARK = "#test-clock";
    private static final Script SCRIPT =
            Script.of(Script.LEDGER.source().replace("local now = clock()", "local now = tonumber(ARGV[1])"));

    static String location(String url) {
        return url + MARK;
    }

    static Map<String, String> properties(String url) {
        return Map.of("cupo.store", location(url), "cupo.store.timeout", "10s");
    }

    /** A store in a namespace of its own, with none of the engine's layers around it. */
    static Store openBare(String url) {
        StoreOptions options =
                new StoreOptions("", UUID.randomUUID().toString(), "s", null, null, null, null, Duration.ofSeconds(10));
        return new TestClockProvider()
                .open(
                        url,
                        new StoreContext(
                                options, new Secrets("s"), new TestClock(), new Background(Thread::new), null));
    }

    @Override
    public boolean handles(String location) {
        return location.endsWith(MARK);
    }

    @Override
    public Store open(String location, StoreContext context) {
        return new RedisStore(RedisUrl.parse(location.replace(MARK, "")), context, SCRIPT);
    }
}
