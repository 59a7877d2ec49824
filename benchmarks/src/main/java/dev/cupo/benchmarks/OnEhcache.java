package dev.cupo.benchmarks;

import dev.cupo.benchmarks.Work.Contender;
import io.github.bucket4j.grid.jcache.Bucket4jJCache;
import java.io.IOException;
import javax.cache.Cache;
import javax.cache.spi.CachingProvider;
import org.ehcache.config.builders.CacheConfigurationBuilder;
import org.ehcache.config.builders.ResourcePoolsBuilder;
import org.ehcache.config.units.MemoryUnit;
import org.ehcache.jsr107.Eh107Configuration;
import org.ehcache.jsr107.EhcacheCachingProvider;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Decisions in Ehcache. Each contender has a state of its own, so that a trial starts only one. */
@SuppressWarnings("NullAway.Init")
public class OnEhcache {

    /** How Cupo is told of a cache, and the same tier for Bucket4j's. */
    public enum SetUp {
        DEFAULT(""),
        HEAP_FILE("cupo.store.uri = classpath:ehcache.xml"),

        /** Here Cupo keeps its ledgers as text, as it does in any other provider. */
        OFF_HEAP_FILE("cupo.store.uri = classpath:off-heap-ehcache.xml");

        private final String property;

        SetUp(String property) {
            this.property = property;
        }

        private ResourcePoolsBuilder tier() {
            return this == OFF_HEAP_FILE
                    ? ResourcePoolsBuilder.newResourcePoolsBuilder().offheap(256, MemoryUnit.MB)
                    : ResourcePoolsBuilder.heap(1_000_000);
        }
    }

    @State(Scope.Benchmark)
    public static class OfCupo {
        @Param("ONE_LIMIT")
        public Work work;

        @Param("DEFAULT")
        public SetUp setUp;

        private Engine engine;
        private Contender contender;

        @Setup
        public void start() throws IOException {
            engine = new Engine(work.policy + "cupo.namespace = bench\ncupo.store = jcache\n" + setUp.property);
            contender = work.cupo(engine);
        }

        @TearDown
        public void stop() throws IOException {
            engine.close();
        }
    }

    /** Its cache is bounded as Cupo's are, and on the heap holds values by reference, which spares it a copy. */
    @State(Scope.Benchmark)
    public static class OfBucket4j {
        @Param("ONE_LIMIT")
        public Work work;

        @Param("DEFAULT")
        public SetUp setUp;

        private final CachingProvider provider = new EhcacheCachingProvider();
        private Contender contender;

        @Setup
        public void start() {
            Cache<String, byte[]> cache = provider.getCacheManager()
                    .createCache(
                            "buckets",
                            Eh107Configuration.fromEhcacheCacheConfiguration(
                                    CacheConfigurationBuilder.newCacheConfigurationBuilder(
                                            String.class, byte[].class, setUp.tier())));
            contender = work.bucket4j(
                    Bucket4jJCache.entryProcessorBasedBuilder(cache).build().builder(), "");
        }

        @TearDown
        public void stop() {
            provider.close();
        }
    }

    @Benchmark
    public long cupo(OfCupo cupo, Callers callers) {
        return cupo.contender.decide(callers.next());
    }

    @Benchmark
    public long bucket4j(OfBucket4j bucket4j, Callers callers) {
        return bucket4j.contender.decide(callers.next());
    }
}
