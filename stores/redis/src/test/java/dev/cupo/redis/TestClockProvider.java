package dev.cupo.redis;

import dev.cupo.store.Store;
import dev.cupo.store.StoreContext;
import dev.cupo.store.StoreProvider;
import java.util.Map;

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

    @Override
    public boolean handles(String location) {
        return location.endsWith(MARK);
    }

    @Override
    public Store open(String location, StoreContext context) {
        return new RedisStore(RedisUrl.parse(location.replace(MARK, "")), context, SCRIPT);
    }
}
