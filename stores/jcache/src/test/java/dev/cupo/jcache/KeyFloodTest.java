package dev.cupo.jcache;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Standing;
import dev.cupo.store.spi.Records;
import dev.cupo.testing.Logs;
import dev.cupo.testing.StoreFixture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Far more new keys than the caches hold, on each set-up. */
class KeyFloodTest extends StoreFixture {
    private static final Facts ANA = user("ana");
    private static final Facts BEN = user("ben");
    private static final String OFF_HEAP = "cupo.store.uri=classpath:small-ehcache.xml\n";
    private static final String UNKNOWN = "cupo.store.provider=" + UnreliableProvider.class.getName() + "\n";

    /** Another provider, whose caches evict the least recently used of 100 entries. Cupo keeps {@code long} below that. */
    private static final String LEAST_RECENT = UNKNOWN + "cupo.store.uri="
            + KeyFloodTest.class.getResource("/heap-ehcache.xml") + "\ncupo.store.max-keys=90\n";

    private record SetUp(String name, String options, int flood) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<SetUp> setUps() {
        String hazelcast = "cupo.store.provider=" + Cluster.PROVIDER + "\ncupo.store.uri="
                + Cluster.first().getName() + "\n";
        return Stream.of(
                new SetUp("Ehcache with no file", "", 1_000),
                new SetUp("Ehcache on the heap", "cupo.store.uri=classpath:heap-ehcache.xml\n", 1_000),
                new SetUp("Ehcache off the heap", OFF_HEAP, 15_000),
                new SetUp("a declared cache with two tiers", OFF_HEAP + "cupo.namespace=declared\n", 15_000),
                new SetUp("Hazelcast", hazelcast, 1_000),
                new SetUp("another provider", LEAST_RECENT, 1_000));
    }

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", "jcache", "cupo.store.max-keys", "100", "cupo.store.timeout", "10s");
    }

    private static Facts user(String name) {
        return Facts.of("user", name);
    }

    /** Each key comes back, so that it is used more often, and more recently, than a caller who spent all at once. */
    private static void flood(Limiter limiter, int keys) {
        for (int call = 0; call < 3 * keys; call++) {
            assertThat(limiter.acquire(user("flood-" + call / 3)).allowed()).isTrue();
        }
    }

    private static List<String> keys(Cupo cupo, String limit) {
        List<String> keys = new ArrayList<>();
        cupo.scan(limit, usage -> keys.add(usage.key()));
        return keys;
    }

    @ParameterizedTest
    @MethodSource("setUps")
    void memoryIsBoundedQuotasStaySpentAndANewCallerIsServed(SetUp setUp) {
        Cupo cupo = start(setUp.options
                + limit("minute", "rate=9/minute")
                + limit("month", "rate=9/month")
                + limit("ban", "rate=9/minute", "ban=10m")
                + limit("capacity", "capacity=9")
                + limit("slots", "concurrent=9"));
        List<String> limits = List.of("minute", "month", "ban", "capacity", "slots");
        limits.forEach(name -> cupo.limiter(name).acquire(ANA, name.equals("ban") ? 10 : 9));

        Limiter rates = cupo.limiter("minute", "month", "ban");
        flood(rates, setUp.flood);

        assertThat(List.of("minute", "month"))
                .allSatisfy(name -> assertThat(keys(cupo, name))
                        .hasSizeLessThan(setUp.flood / 2)
                        .containsOnlyOnce("ana"));
        assertThat(limits).noneMatch(name -> cupo.limiter(name).acquire(ANA).allowed());
        assertThat(rates.acquire(BEN).remaining()).isEqualTo(8);
        assertThat(rates.acquire(BEN).remaining()).isEqualTo(7);
        assertThat(cupo.failingStores()).isEmpty();
        assertThat(cupo.statistics("minute").unchecked()).isZero();
    }

    private Cupo onHazelcast(String policy) {
        return start("cupo.store.provider=" + Cluster.PROVIDER + "\ncupo.store.uri="
                + Cluster.first().getName() + "\n" + policy);
    }

    @Test
    void onHazelcastLongUsageStaysExactAndOnlyNewKeysAreUnchecked() {
        Cupo cupo = onHazelcast(limit("minute", "rate=9/minute") + limit("month", "rate=9/month"));
        Limiter month = cupo.limiter("month");
        List<Facts> known = IntStream.range(0, 50).mapToObj(i -> user("u" + i)).toList();
        known.forEach(caller -> month.acquire(caller, 4));

        flood(month, 2_000);

        assertThat(known).allMatch(caller -> month.acquire(caller).remaining() == 4);
        assertThat(keys(cupo, "month")).hasSize(100);
        assertThat(cupo.limiter("minute", "month").acquire(BEN, 9).standings())
                .map(Standing::unchecked)
                .containsExactly(false, true);
        assertThat(month.acquire(BEN).allowed()).isFalse();
        assertThat(cupo.failingStores()).isEmpty();
    }

    @Test
    void pastTheBoundANewMemberCountsInItsKnownParentAndHasNoFloor() {
        Cupo cupo = onHazelcast("cupo.facts=user, company\n" + limit("month", "rate=9/month")
                + limit("shared", "rate=9/month", "key=company", "floor=2", "floor-key=user"));
        Limiter shared = cupo.limiter("shared");
        shared.acquire(Facts.of("company", "acme", "user", "ana"));
        flood(cupo.limiter("month"), 200);

        assertThat(Stream.of("ben", "eva", "ana")
                        .map(user -> shared.acquire(
                                        Facts.of("company", "acme", "user", user), user.equals("ben") ? 8 : 1)
                                .allowed()))
                .containsExactly(true, false, true);
        assertThat(cupo.statistics("shared").unchecked()).isZero();
    }

    /** A ban moves a limit out of a flood's way, and a floor must be where its limit is. */
    @ParameterizedTest
    @MethodSource("setUps")
    void aReloadCanPutAFloorInThePlaceOfABan(SetUp setUp) {
        Cupo cupo = start(setUp.options + limit("a", "key=company", "rate=3/minute", "ban=10m"));
        Facts ana = Facts.of("user", "ana", "company", "acme");
        Limiter limiter = cupo.limiter("a");
        limiter.acquire(ana);

        reload(cupo, setUp.options + limit("a", "key=company", "rate=3/minute", "floor=1", "floor-key=user"));
        assertThat(limiter.acquire(ana).standings()).map(Standing::used).containsExactly(2L);
    }

    @Test
    void aFloodBringsBackNothingThatWasGivenBackOrForgiven() {
        Limiter limiter = start(LEAST_RECENT + limit("a", "rate=9/hour")).limiter("a");
        Facts eva = user("eva");
        limiter.acquire(ANA, 5);
        limiter.acquire(ANA, 4).refund();
        limiter.acquire(BEN, 9);
        limiter.reset(BEN);
        limiter.acquire(eva, 9);
        flood(limiter, 1_000);
        limiter.reset(eva);
        flood(limiter, 1_000);

        assertThat(Stream.of(ANA, BEN, eva).map(user -> limiter.peek(user).remaining()))
                .containsExactly(4L, 9L, 9L);
    }

    @Test
    void aCallerWhoIsRefusedByALoweredQuotaIsSparedToo() {
        Limiter limiter = start(LEAST_RECENT + limit("a", "rate=5/hour", "quota.tier.pro=50"))
                .limiter("a");
        limiter.acquire(Facts.of("user", "ana", "tier", "pro"), 9);
        assertThat(limiter.acquire(ANA).allowed()).isFalse();
        flood(limiter, 1_000);
        assertThat(limiter.acquire(ANA).allowed()).isFalse();
    }

    @Test
    void callersWhoSpendAShortRateDisplaceNoneWhoSpentALongOne() {
        Cupo cupo = start(LEAST_RECENT + limit("minute", "rate=3/minute") + limit("month", "rate=9/month"));
        cupo.limiter("month").acquire(ANA, 9);
        flood(cupo.limiter("minute", "month"), 1_000);
        assertThat(cupo.limiter("month").acquire(ANA).allowed()).isFalse();
    }

    @Test
    void whatLastsOutlivesAFullTierAndARestart(@TempDir Path folder) {
        String policy = OFF_HEAP + limit("month", "rate=9/month") + limit("capacity", "capacity=9") + "cupo.store.dir="
                + folder.toString().replace('\\', '/');
        Cupo before = start(policy);
        before.limiter("month", "capacity").acquire(ANA, 4);
        Records records = before.engine().records("jcache");
        IntStream.range(0, 30)
                .forEach(key -> records.replace("r" + key, null, new byte[100_000], 1000, clock.millis()));
        assertThat(IntStream.range(0, 30)).allMatch(key -> records.get("r" + key, clock.millis()) != null);
        before.close();

        assertThat(start(policy).limiter("month", "capacity").acquire(ANA).standings())
                .map(Standing::used)
                .containsExactly(5L, 5L);
        closeEngines();
    }

    @Test
    void aCacheThatCupoCannotBoundIsNamed() {
        try (Logs logs = new Logs()) {
            start(UNKNOWN + "cupo.namespace=open\n" + limit("a", "rate=9/month"));
            assertThat(logs.lines())
                    .anyMatch(line -> line.matches("WARNING .*cupo-open-short,.*with a bound.*"))
                    .anyMatch(line -> line.matches("WARNING .*cupo-open-long,.*with no eviction.*"));
        }
    }
}
