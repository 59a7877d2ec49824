package dev.cupo.jcache;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Standing;
import dev.cupo.testing.StoreFixture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeapStoreTest extends StoreFixture {
    private static final Facts ANA = Facts.of("user", "ana");
    private static final Facts BEN = Facts.of("user", "ben");

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", "jcache", "cupo.store.max-keys", "100");
    }

    private static void flood(Limiter limiter) {
        assertThat(IntStream.range(0, 5_000)).allMatch(user -> {
            try (Decision decision = limiter.acquire(Facts.of("user", "flood-" + user))) {
                return decision.allowed();
            }
        });
    }

    private static List<String> keys(Cupo cupo, String limit) {
        List<String> keys = new ArrayList<>();
        cupo.scan(limit, usage -> keys.add(usage.key()));
        return keys;
    }

    @Test
    void aFloodOfKeysIsBoundedAndFreesNobody() {
        Cupo cupo = start(limit("rate", "rate=3/minute")
                + limit("ban", "rate=1/minute", "ban=10m")
                + limit("month", "rate=9/month")
                + limit("slots", "concurrent=1"));
        cupo.limiter("rate").acquire(ANA, 3);
        cupo.limiter("ban").acquire(ANA, 2);
        cupo.limiter("month").acquire(ANA, 4);
        cupo.limiter("slots").acquire(ANA);

        flood(cupo.limiter("rate", "ban", "slots"));
        assertThat(keys(cupo, "rate")).hasSizeLessThanOrEqualTo(101);
        assertThat(List.of("rate", "ban", "slots"))
                .noneMatch(name -> cupo.limiter(name).acquire(ANA).allowed());
        assertThat(cupo.limiter("month").acquire(ANA).remaining()).isEqualTo(4);
        assertThat(cupo.limiter("rate").acquire(BEN).remaining()).isEqualTo(2);
    }

    @Test
    void aScanPassesOverKeysThatAreEvictedMeanwhile() {
        Cupo cupo = start(limit("a", "rate=3/minute"));
        CompletableFuture<Void> flood = CompletableFuture.runAsync(() -> flood(cupo.limiter("a")));
        do {
            assertThat(keys(cupo, "a")).allMatch(key -> key.startsWith("flood-"));
        } while (!flood.isDone());
        flood.join();
    }

    @Test
    void aBanOutlastsMoreBansThanTheCacheHolds() {
        Limiter limiter = start(limit("a", "rate=1/minute", "ban=10m")).limiter("a");
        limiter.acquire(ANA, 2);
        IntStream.range(0, 1000).forEach(user -> limiter.acquire(Facts.of("user", "flood-" + user), 2));
        assertThat(limiter.acquire(ANA).allowed()).isFalse();
    }

    @Test
    void whatLastsSurvivesAFloodAndARestartBesideTheEmbeddedStore(@TempDir Path folder) {
        String policy = limit("month", "rate=9/month")
                + limit("capacity", "capacity=9")
                + limit("embedded", "rate=9/month", "store=memory")
                + limit("ban", "rate=1/minute", "ban=2h")
                + "cupo.store.dir=" + folder.toString().replace('\\', '/');
        Cupo before = start(policy);
        before.limiter("month", "capacity", "embedded").acquire(ANA, 4);
        before.limiter("ban").acquire(ANA, 2);
        flood(before.limiter("month"));
        before.close();

        Cupo after = start(policy);
        assertThat(after.limiter("month", "capacity", "embedded").acquire(ANA).standings())
                .map(Standing::used)
                .containsExactly(5L, 5L, 5L);
        assertThat(after.limiter("ban").acquire(ANA).allowed()).isFalse();
        closeEngines();
    }
}
