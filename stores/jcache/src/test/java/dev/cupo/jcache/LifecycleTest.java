package dev.cupo.jcache;

import static com.hazelcast.config.CacheSimpleConfig.ExpiryPolicyFactoryConfig.TimedExpiryPolicyFactoryConfig.ExpiryPolicyType.CREATED;
import static dev.cupo.testing.Policies.limit;
import static dev.cupo.testing.Threads.await;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.config.CacheSimpleConfig;
import com.hazelcast.config.CacheSimpleConfig.ExpiryPolicyFactoryConfig;
import com.hazelcast.config.CacheSimpleConfig.ExpiryPolicyFactoryConfig.DurationConfig;
import com.hazelcast.config.CacheSimpleConfig.ExpiryPolicyFactoryConfig.TimedExpiryPolicyFactoryConfig;
import com.hazelcast.config.EvictionConfig;
import com.hazelcast.core.Hazelcast;
import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Standing;
import dev.cupo.limit.PolicyException;
import dev.cupo.testing.StoreFixture;
import java.lang.management.ManagementFactory;
import java.net.URLConnection;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LifecycleTest extends StoreFixture {
    private static final Facts ANA = Facts.of("user", "ana");
    private static final String POLICY = limit("a", "rate=5/minute");
    private static final String XML = "cupo.store.uri=classpath:off-heap-ehcache.xml";

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", "jcache");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", XML, "cupo.store.provider=dev.cupo.jcache.UnreliableProvider"})
    void closingLeavesNoThreadOrMBean(String options) throws Exception {
        ObjectName caches = new ObjectName("javax.cache:*");
        Set<ObjectName> beans = ManagementFactory.getPlatformMBeanServer().queryNames(caches, null);
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        start(POLICY + options).limiter("a").acquire(ANA);
        closeEngines();
        assertThat(ManagementFactory.getPlatformMBeanServer().queryNames(caches, null))
                .isEqualTo(beans);
        await(
                "the threads are gone",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .allMatch(thread ->
                                threads.contains(thread) || thread.getName().startsWith("hz.")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", XML})
    void closingOneEngineLeavesTheOtherAndTheApplicationTheirCaches(String options) throws Exception {
        try (CacheManager applications = Caching.getCachingProvider(EhcacheVendor.PROVIDER)
                .getCacheManager(getClass().getResource("/off-heap-ehcache.xml").toURI(), null)) {
            Cupo first = start(POLICY + options);
            Limiter second = start(POLICY + options).limiter("a");
            first.limiter("a").acquire(ANA);
            first.close();
            assertThat(second.acquire(ANA).remaining()).isEqualTo(3);
            closeEngines();
            assertThat(applications.isClosed()).isFalse();
        }
    }

    @Test
    void readingAFileLeavesTheJdksCacheOfJarsOn() {
        start(POLICY + XML);
        assertThat(URLConnection.getDefaultUseCaches("jar")).isTrue();
    }

    @Test
    void onlyAHazelcastMemberThatCupoStartedIsShutDown() {
        Map<String, String> member = Cluster.nextMember();
        String hazelcast = POLICY + "cupo.store.timeout=10s\ncupo.store.provider=" + Cluster.PROVIDER + "\n";
        start(hazelcast + "cupo.store.uri=" + member.get("cupo.store.uri"));
        Cupo own = start(hazelcast + "cupo.store.uri=classpath:loopback-hazelcast.xml");
        await("the member has started", () -> own.failingStores().isEmpty());
        assertThat(own.limiter("a").acquire(ANA).standings()).noneMatch(Standing::unchecked);
        assertThat(Hazelcast.getAllHazelcastInstances()).hasSize(3);
        closeEngines();
        assertThat(Hazelcast.getAllHazelcastInstances()).hasSize(2);
        assertThat(Cluster.isRunning()).isTrue();
    }

    @Test
    void aWrongHazelcastUriStartsNoMember() {
        assertThat(Cluster.isRunning()).isTrue();
        String hazelcast = POLICY + "cupo.store.provider=" + Cluster.PROVIDER + "\n";
        assertThat(start(hazelcast + "cupo.store.uri=nobody").failingStores()).containsExactly("jcache");
        assertThatThrownBy(() -> start(hazelcast + XML))
                .isInstanceOf(PolicyException.class)
                .hasMessageContaining("Hazelcast cannot read its configuration");
        assertThat(Hazelcast.getAllHazelcastInstances()).hasSize(2);
    }

    @Test
    void aCacheThatHazelcastDeclaresIsUsedWithoutTypesButNotWithAnExpiry() {
        Cluster.first()
                .getConfig()
                .addCacheConfig(new CacheSimpleConfig("cupo-untyped-short"))
                .addCacheConfig(new CacheSimpleConfig("cupo-expiring-long")
                        .setExpiryPolicyFactoryConfig(new ExpiryPolicyFactoryConfig(
                                new TimedExpiryPolicyFactoryConfig(CREATED, new DurationConfig(1, DAYS)))));
        String hazelcast =
                POLICY + "cupo.store.timeout=10s\ncupo.store.uri=first\ncupo.store.provider=" + Cluster.PROVIDER;
        assertThat(start(hazelcast + "\ncupo.namespace=untyped")
                        .limiter("a")
                        .acquire(ANA)
                        .standings())
                .noneMatch(Standing::unchecked);
        assertThatThrownBy(() -> start(hazelcast + "\ncupo.namespace=expiring"))
                .isInstanceOf(PolicyException.class)
                .hasMessageContaining("cupo-expiring-long has an expiry");
    }

    @Test
    void hazelcastMayNotEvictWhatMustBeKept() {
        Cluster.first()
                .getConfig()
                .addCacheConfig(new CacheSimpleConfig("cupo-evicting-kept"))
                .addCacheConfig(new CacheSimpleConfig("cupo-whole-kept")
                        .setEvictionConfig(new EvictionConfig().setSize(Integer.MAX_VALUE)));
        String hazelcast =
                POLICY + "cupo.store.timeout=10s\ncupo.store.uri=first\ncupo.store.provider=" + Cluster.PROVIDER;
        assertThatThrownBy(() -> start(hazelcast + "\ncupo.namespace=evicting"))
                .isInstanceOf(PolicyException.class)
                .hasMessageContaining("cupo-evicting-kept evicts");
        assertThat(start(hazelcast + "\ncupo.namespace=whole").failingStores()).isEmpty();
    }

    @Test
    void hazelcastKeepsMoreQuotasThanItWouldByItself() {
        try (Cupo cupo = Cupo.builder()
                .clock(clock)
                .properties(Cluster.nextMember())
                .properties("cupo.namespace=many\ncupo.facts=user\n" + limit("a", "rate=5/month"))
                .build()) {
            Limiter limiter = cupo.limiter("a");
            IntStream.range(0, 12_000).forEach(user -> limiter.acquire(Facts.of("user", "u" + user)));
            long[] keys = {0};
            cupo.scan("a", usage -> keys[0]++);
            assertThat(keys[0]).isEqualTo(12_000);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "cupo.store.provider=com.acme.Missing, com.acme.Missing does not name a javax.cache.spi.CachingProvider",
        "cupo.store.provider=java.lang.String, java.lang.String does not name a javax.cache.spi.CachingProvider",
        "cupo.store.uri=classpath:missing.xml, classpath:missing.xml names no file",
        "cupo.store.uri=file:missing.xml, file:missing.xml names no file",
        "cupo.store.provider=com.hazelcast.cache.HazelcastMemberCachingProvider, Hazelcast needs cupo.store.uri",
        "cupo.store.uri=classpath:expiring-ehcache.xml, has an expiry",
        "cupo.store.uri=two words, cupo.store.uri is not a URI",
        "cupo.store.uri=ehcache.xml, starts with classpath: or file:",
        "cupo.store.uri=classpath:loopback-hazelcast.xml, Ehcache cannot read cupo.store.uri"
    })
    void aWrongOptionFailsTheStartByName(String option, String message) {
        assertThatThrownBy(() -> start(POLICY + option))
                .isInstanceOf(PolicyException.class)
                .hasMessageContaining(message);
    }
}
