package dev.cupo.client;

import dev.cupo.client.TestServer.Reply;
import dev.cupo.client.TestServer.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** An API with limits by the minute, whose headers describe the one with the fewest units left. */
final class LimitedApi implements Function<Request, Reply> {
    private static final long MINUTE = 60_000;

    enum Window {
        SLIDING,
        FIXED,
        ANCHORED
    }

    enum Style {
        UNIX_RESET,
        SECONDS_RESET,
        NO_RESET,
        RATELIMIT,
        IETF_10,
        IETF_12
    }

    private record Limit(String pathPrefix, int quota, List<Long> returns) {
        int remaining() {
            return quota - returns.size();
        }
    }

    private final TestTime time;
    private final Window window;
    private final Style style;
    private final List<Limit> limits = new ArrayList<>();
    private final Random latency = new Random(1);
    private int refusals;

    LimitedApi(TestTime time, Window window, Style style) {
        this.time = time;
        this.window = window;
        this.style = style;
    }

    LimitedApi limit(String pathPrefix, int quota) {
        limits.add(new Limit(pathPrefix, quota, new ArrayList<>()));
        return this;
    }

    synchronized int refusals() {
        return refusals;
    }

    @Override
    public synchronized Reply apply(Request request) {
        time.advance(Duration.ofMillis(latency.nextInt(700)));
        long now = time.instant().toEpochMilli();
        List<Limit> matching = limits.stream()
                .filter(limit -> request.path().startsWith(limit.pathPrefix()))
                .toList();
        if (matching.isEmpty()) {
            return Reply.of(200);
        }
        matching.forEach(limit -> limit.returns().removeIf(at -> at <= now));
        boolean admitted = matching.stream().allMatch(limit -> limit.remaining() > 0);
        if (admitted) {
            matching.forEach(limit -> limit.returns().add(returnTime(limit, now)));
        } else {
            refusals++;
        }
        Limit tightest = matching.stream()
                .min(Comparator.comparingInt(Limit::remaining).thenComparingLong(limit -> -resetAt(limit)))
                .orElseThrow();
        long seconds = (resetAt(tightest) - now + 999) / 1000;
        return withHeaders(admitted ? Reply.of(200) : Reply.of(429).header("Retry-After", seconds), tightest, seconds);
    }

    private long returnTime(Limit limit, long now) {
        return switch (window) {
            case SLIDING -> now + MINUTE;
            case FIXED -> (now / MINUTE + 1) * MINUTE;
            case ANCHORED -> limit.returns().isEmpty() ? now + MINUTE : resetAt(limit);
        };
    }

    private static long resetAt(Limit limit) {
        return limit.returns().isEmpty() ? 0 : limit.returns().get(0);
    }

    private Reply withHeaders(Reply reply, Limit limit, long seconds) {
        Reply x = reply.header("X-RateLimit-Limit", limit.quota()).header("X-RateLimit-Remaining", limit.remaining());
        String name = '"' + limit.pathPrefix() + '"';
        Reply ietf = reply.header("RateLimit-Policy", name + ";q=" + limit.quota() + ";w=60");
        return switch (style) {
            case UNIX_RESET -> x.header("X-RateLimit-Reset", (resetAt(limit) + 999) / 1000);
            case SECONDS_RESET -> x.header("X-RateLimit-Reset", seconds);
            case NO_RESET -> x;
            case RATELIMIT ->
                reply.header("RateLimit-Limit", limit.quota())
                        .header("RateLimit-Remaining", limit.remaining())
                        .header("RateLimit-Reset", seconds);
            case IETF_10 -> ietf.header("RateLimit", name + ";r=" + limit.remaining() + ";t=" + seconds);
            case IETF_12 -> ietf.header("RateLimit", name + ";a=" + limit.remaining() + ";w=" + seconds);
        };
    }
}
