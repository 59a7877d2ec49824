package dev.cupo.benchmarks;

import com.hazelcast.cache.HazelcastCachingProvider;
import com.hazelcast.cache.HazelcastMemberCachingProvider;
import com.hazelcast.config.CacheConfig;
import com.hazelcast.config.Config;
import com.hazelcast.config.EvictionConfig;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.cupo.benchmarks.OnEhcache.SetUp;
import dev.cupo.benchmarks.Work.Contender;
import io.github.bucket4j.distributed.proxy.ProxyManager;
import io.github.bucket4j.grid.jcache.Bucket4jJCache;
import java.time.Duration;
import javax.cache.Cache;

/** The table of decisions in a JSR-107 cache. */
final class OnJCache {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Duration WARM_UP = Duration.ofSeconds(3);

    private OnJCache() {}

    static void measure(Table table) throws Exception {
        table.begin("JCache, ns", "Cupo", "Bucket4j");
        onEhcache(table, "Ehcache, one limit", Work.ONE_LIMIT, SetUp.DEFAULT);
        onEhcache(table, "Ehcache, six limits", Work.SIX_LIMITS, SetUp.DEFAULT);
        onEhcache(table, "Ehcache from an XML file, on the heap, one limit", Work.ONE_LIMIT, SetUp.HEAP_FILE);
        onEhcache(table, "The same off the heap", Work.ONE_LIMIT, SetUp.OFF_HEAP_FILE);
        onEhcache(table, "The same with a smooth limit", Work.ONE_BUCKET, SetUp.OFF_HEAP_FILE);
        try {
            int port = LocalRedis.freePort();
            HazelcastInstance member = startMember(port, port);
            HazelcastInstance other = startMember(LocalRedis.freePort(), port);
            if (other.getCluster().getMembers().size() != 2) {
                throw new IllegalStateException("The Hazelcast members did not meet");
            }
            ProxyManager<String> buckets = buckets(member);
            onHazelcast(table, "Two Hazelcast members, 16 threads, one limit", Work.ONE_LIMIT, member, buckets);
            onHazelcast(table, "Two Hazelcast members, 16 threads, six limits", Work.SIX_LIMITS, member, buckets);
        } finally {
            Hazelcast.shutdownAll();
        }
    }

    private static void onEhcache(Table table, String title, Work work, SetUp setUp) throws Exception {
        Trial trial = Trial.of(OnEhcache.class)
                .with("work", work)
                .with("setUp", setUp)
                .with("keys", 10_000);
        table.row(title, trial.nanos("cupo"), trial.nanos("bucket4j"));
    }

    private static void onHazelcast(
            Table table, String title, Work work, HazelcastInstance member, ProxyManager<String> buckets)
            throws Exception {
        String store = """
                cupo.namespace = bench
                cupo.store = jcache
                cupo.store.provider = %s
                cupo.store.uri = %s
                """.formatted(HazelcastMemberCachingProvider.class.getName(), member.getName());
        try (Engine engine = new Engine(work.policy + store)) {
            Crowd crowd = Crowd.of(16, 10_000);
            Contender cupo = work.cupo(engine);
            Contender bucket4j = work.bucket4j(buckets.builder(), work + ":");
            crowd.warm(bucket4j, WARM_UP);
            crowd.warm(cupo, WARM_UP);
            table.row(
                    title,
                    () -> crowd.measure(cupo).nanosEach(),
                    () -> crowd.measure(bucket4j).nanosEach());
        }
    }

    /** A member that looks for no other but the first, and speaks to nothing beyond loopback. */
    private static HazelcastInstance startMember(int port, int firstPort) {
        Config config = new Config("member-" + port)
                .setClusterName("cupo-bench")
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.logging.type", "none")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.local.localAddress", LOOPBACK)
                .setProperty("hazelcast.wait.seconds.before.join", "0");
        NetworkConfig network = config.getNetworkConfig().setPort(port).setPortAutoIncrement(false);
        network.getInterfaces().setEnabled(true).addInterface(LOOPBACK);
        network.getJoin().getAutoDetectionConfig().setEnabled(false);
        network.getJoin().getMulticastConfig().setEnabled(false);
        network.getJoin().getTcpIpConfig().setEnabled(true).addMember(LOOPBACK + ":" + firstPort);
        return Hazelcast.newHazelcastInstance(config);
    }

    private static ProxyManager<String> buckets(HazelcastInstance member) {
        Cache<String, byte[]> cache = new HazelcastMemberCachingProvider()
                .getCacheManager(null, null, HazelcastCachingProvider.propertiesByInstanceItself(member))
                .createCache(
                        "buckets",
                        new CacheConfig<String, byte[]>().setEvictionConfig(new EvictionConfig().setSize(1_000_000)));
        return Bucket4jJCache.entryProcessorBasedBuilder(cache).build();
    }
}
