package dev.cupo.jcache;

import static dev.cupo.testing.Policies.limit;
import static dev.cupo.testing.Threads.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import com.hazelcast.cache.ICache;
import com.hazelcast.client.HazelcastClient;
import com.hazelcast.core.HazelcastInstance;
import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Standing;
import dev.cupo.testing.StoreFixture;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import javax.cache.Cache;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.MutableEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hangs and lost members, on a real cluster. */
class HazelcastFaultTest extends StoreFixture {
    private static final Facts ANA = Facts.of("user", "ana");

    @Override
    protected Map<String, String> storeProperties() {
        return Cluster.nextMember();
    }

    private static ICache<String, String> shortCache(String namespace) {
        return Cluster.first().getCacheManager().getCache("cupo-" + namespace + "-short");
    }

    @Test
    void aWriteThatTimesOutAndLandsLaterCountsOnce() {
        Cupo cupo = start("cupo.namespace=hang\ncupo.store.timeout=1s\n" + limit("a", "rate=100/minute"));
        Limiter limiter = cupo.limiter("a");
        IntStream.range(0, 3).forEach(call -> limiter.acquire(ANA));
        ICache<String, String> cache = shortCache("hang");
        String key = StreamSupport.stream(cache.spliterator(), false)
                .map(Cache.Entry::getKey)
                .filter(stored -> stored.endsWith(":ana"))
                .findAny()
                .orElseThrow();
        new Thread(() -> cache.invoke(key, new Freeze())).start();
        try {
            await("the entry's partition is frozen", Freeze.BEGUN::isDone);
            assertThat(limiter.acquire(ANA).standings()).allMatch(Standing::unchecked);
        } finally {
            Freeze.THAW.complete(null);
        }
        await("the store is back", () -> cupo.failingStores().isEmpty());
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(95);
    }

    private static final class Freeze implements EntryProcessor<String, String, Void>, Serializable {
        static final CompletableFuture<Void> BEGUN = new CompletableFuture<>();
        static final CompletableFuture<Void> THAW = new CompletableFuture<>();

        @Override
        public Void process(MutableEntry<String, String> entry, Object... arguments) {
            BEGUN.complete(null);
            return THAW.join();
        }
    }

    @Test
    void usageOutlivesAMemberThatIsKilled() {
        HazelcastInstance third = Cluster.join("third");
        Limiter limiter;
        List<Facts> users = IntStream.range(0, 50)
                .mapToObj(user -> Facts.of("user", "u" + user))
                .toList();
        try {
            limiter = start(limit("a", "rate=5/minute")).limiter("a");
            await("each entry can have a backup", third.getPartitionService()::isClusterSafe);
            users.forEach(user -> limiter.acquire(user, 2));
        } finally {
            third.getLifecycleService().terminate();
        }
        assertThat(users).allMatch(user -> limiter.acquire(user).remaining() == 2);
        await("the backups are whole again", Cluster.first().getPartitionService()::isClusterSafe);
    }

    @Test
    void aClientWhosePortNeverAnswersStopsNoDeploymentAndJoinsLater(@TempDir Path folder) throws IOException {
        int port;
        Cupo cupo;
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            port = silent.getLocalPort();
            Path client = Files.writeString(folder.resolve("client.xml"), """
                    <hazelcast-client xmlns="http://www.hazelcast.com/schema/client-config">
                      <cluster-name>cupo-pair</cluster-name>
                      <network>
                        <cluster-members><address>127.0.0.1:%d</address></cluster-members>
                        <auto-detection enabled="false"/>
                      </network>
                    </hazelcast-client>
                    """.formatted(port));
            cupo = start(limit("a", "rate=5/minute") + "cupo.store.timeout=1s\ncupo.store.uri=" + client.toUri()
                    + "\ncupo.store.provider=com.hazelcast.client.cache.HazelcastClientCachingProvider");
            Decision meanwhile =
                    assertTimeout(Duration.ofSeconds(2), () -> cupo.limiter("a").acquire(ANA));
            assertThat(meanwhile.allowed()).isTrue();
            assertThat(meanwhile.standings()).allMatch(Standing::unchecked);
        }

        HazelcastInstance late = Cluster.join("late", port);
        try {
            await("the store is there", () -> cupo.failingStores().isEmpty());
            assertThat(start(limit("a", "rate=5/minute"))
                            .limiter("a")
                            .acquire(ANA)
                            .remaining())
                    .isEqualTo(3);
            closeEngines();
            assertThat(HazelcastClient.getAllHazelcastClients()).isEmpty();
        } finally {
            late.shutdown();
        }
    }

    @Test
    void aClientSharesTheMembersCountersEvenWhenItsCallerIsInterrupted() {
        HazelcastInstance client = Cluster.connect("client");
        try {
            String policy = limit("a", "rate=5/minute") + limit("b", "concurrent=1");
            start(policy).limiter("a").acquire(ANA, 2);
            Limiter limiter = start(policy + "cupo.store.uri=client\n"
                            + "cupo.store.provider=com.hazelcast.client.cache.HazelcastClientCachingProvider")
                    .limiter("a", "b");
            for (long used = 3; used <= 5; used++) {
                Thread.currentThread().interrupt();
                try (Decision decision = limiter.acquire(ANA)) {
                    assertThat(decision.standings()).map(Standing::used).containsExactly(used, 1L);
                }
                assertThat(Thread.interrupted()).isTrue();
            }
            closeEngines();
        } finally {
            client.shutdown();
        }
    }
}
