package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Limiter;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.testing.TestClock;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What Cupo keeps in Redis, and what it asks of it. */
class FormatTest extends LiveFixture {
    private static final String[] LIMITS = {"capacity", "fixed", "sliding", "slots", "smooth"};
    private static final String POLICY = limit("sliding", "rate=10/minute", "key=company", "floor=2", "floor-key=user")
            + limit("fixed", "rate=10/month")
            + limit("smooth", "rate=10/hour", "window=smooth")
            + limit("slots", "concurrent=10", "lease=1m")
            + limit("capacity", "capacity=10");

    private final RedisServer redis = closing(RedisServer.start());
    private final String location = TestClockProvider.location(redis.url());
    private final TestClock clock = new TestClock();

    private Cupo start(String policy) {
        return closing(builder(location, policy)
                .property("cupo.namespace", "shop")
                .clock(clock)
                .build());
    }

    private static List<String> sample() throws IOException {
        try (InputStream in = FormatTest.class.getResourceAsStream("format-1.txt")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
    }

    @Test
    void opensTheSampleOfFormat1() throws IOException {
        for (String line : sample()) {
            String[] words = line.split(" ", -1);
            byte[] value = HexFormat.of().parseHex(words[words.length - 1]);
            if (words.length == 2) {
                redis.call("SET", words[0], value);
            } else {
                redis.call("HSET", words[0], words[1], value);
            }
        }
        clock.advance(Duration.ofSeconds(30));
        Cupo cupo = start(POLICY);
        assertThat(Stream.of(LIMITS).map(limit -> used(cupo.limiter(limit), ANA)))
                .containsExactly(6L, 6L, 6L, 1L, 6L);
        assertThat(cupo.limiter("sliding").peek(ANA, 6).retryAfter()).contains(Duration.ofSeconds(40));
        assertThat(cupo.engine().records(location).get("note", 0))
                .asString(UTF_8)
                .isEqualTo("hola");
        clock.advance(Duration.ofSeconds(40));
        assertThat(used(cupo.limiter("slots"), ANA)).isZero();
    }

    @Test
    void writesTheSampleOfFormat1() throws IOException {
        Cupo cupo = start(POLICY);
        cupo.limiter("slots").acquire(ANA);
        for (int cost = 1; cost <= 3; cost++) {
            cupo.limiter("capacity", "fixed", "sliding", "smooth").acquire(ANA, cost);
            if (cost < 3) {
                clock.advance(Duration.ofSeconds(cost == 1 ? 10 : 5));
            }
        }
        cupo.engine().records(location).replace("note", null, "hola".getBytes(UTF_8), 60_000, 0);
        List<String> dump = redis.keys().stream().flatMap(this::dump).sorted().toList();
        assertThat(dump).isEqualTo(sample());
    }

    /** The ids of leases are random, so each is shown as 7. */
    private Stream<String> dump(String key) {
        if (redis.text("TYPE", key).equals("string")) {
            return Stream.of(key + " " + hex(redis.call("GET", key)));
        }
        return ((List<?>) redis.call("HKEYS", key))
                .stream()
                        .map(Connection::text)
                        .map(field ->
                                key + " " + field.replaceAll("\\d+", "7") + " " + hex(redis.call("HGET", key, field)));
    }

    private static String hex(Object value) {
        return HexFormat.of().formatHex((byte[]) value);
    }

    @Test
    void aLedgerOfAnotherFormatIsNamedAndLeftAsItIs() {
        Limiter limiter = start(POLICY).limiter("fixed");
        limiter.acquire(ANA);
        String key = redis.keys().get(0);
        redis.call("SETRANGE", key, 64, new byte[] {2});
        Object before = redis.call("GET", key);
        assertThat(isChecked(limiter.acquire(ANA))).isFalse();
        assertThat(log).contains("A ledger has format 2, and this version of Cupo reads 1");
        assertThat(redis.call("GET", key)).isEqualTo(before);
    }

    @Test
    void everyKeyButACapacitysExpiresSoonAfterItsUse() {
        Cupo cupo = start(POLICY + limit("banning", "rate=0/minute", "ban=2h"));
        Limiter all = cupo.limiter(LIMITS);
        all.acquire(ANA).refund();
        all.reset(ANA);
        all.acquire(ANA);
        clock.advance(Duration.ofSeconds(15));
        all.acquire(ANA).close();
        cupo.limiter("banning").acquire(ANA);

        assertThat(lifetime("capacity")).isEqualTo(-1);
        Map<String, Duration> uses = Map.of(
                "sliding", Duration.ofMinutes(1),
                "slots", Duration.ofMinutes(1),
                "smooth", Duration.ofSeconds(12 * 60 - 15),
                "fixed", Duration.ofHours(18 * 24 + 12).minusSeconds(15),
                "banning", Duration.ofHours(2));
        uses.forEach((limit, use) ->
                assertThat(lifetime(limit)).as(limit).isBetween(use.toMillis(), use.toMillis() + 25_000));
        assertThat(redis.keysWithoutExpiry()).hasSize(1);
    }

    @Test
    void aCapacityThatIsAllReleasedExpiresToo() {
        Limiter limiter = start(POLICY).limiter("capacity");
        limiter.acquire(ANA, 2);
        limiter.release(ANA, 2);
        assertThat(lifetime("capacity")).isBetween(1L, 10_000L);
        limiter.acquire(ANA);
        assertThat(lifetime("capacity")).isEqualTo(-1);
    }

    private long lifetime(String limit) {
        String name = redis.keys().stream()
                .filter(key -> key.contains("}:" + limit + "."))
                .findAny()
                .orElseThrow();
        return (Long) redis.call("PTTL", name);
    }

    @Test
    void allOfARequestsLimitsTakeOneRoundTrip() {
        Limiter all = start(POLICY).limiter(LIMITS);
        redis.call("CONFIG", "RESETSTAT");
        for (int i = 0; i < 10; i++) {
            assertThat(all.acquire(ANA).allowed()).isTrue();
        }
        assertThat(calls("eval(?:sha)?")).isEqualTo(10);
    }

    @Test
    void aLongLogCostsAStepNoMoreCommandsAndStaysBounded() {
        Limiter limiter = start(limit("a", "rate=1000000/10s")).limiter("a");
        for (int round = 0; round < 3; round++) {
            redis.call("CONFIG", "RESETSTAT");
            for (int i = 0; i < 1000; i++) {
                Decision decision = limiter.acquire(ANA);
                assertThat(decision.allowed()).isTrue();
                clock.advance(Duration.ofMillis(10));
            }
            assertThat(calls("getrange|setrange")).isLessThan(3100);
            assertThat(calls("set|pexpire")).as("whole rewrites and expiries").isLessThan(10);
            assertThat((Long) redis.call("STRLEN", redis.keys().get(0))).isLessThan(2 * 1024 * 16);
        }
    }

    private long calls(String commands) {
        return Pattern.compile("cmdstat_(?:" + commands + "):calls=(\\d+)")
                .matcher(redis.text("INFO", "commandstats"))
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .sum();
    }
}
