package dev.cupo.jcache;

import static dev.cupo.testing.Policies.limit;
import static dev.cupo.testing.Threads.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Standing;
import dev.cupo.store.StoreException;
import dev.cupo.testing.StoreFixture;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.ehcache.impl.serialization.StringSerializer;
import org.ehcache.spi.serialization.SerializerException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FaultTest extends StoreFixture {
    private static final Facts ANA = Facts.of("user", "ana", "company", "acme");
    private static final Facts BEN = Facts.of("user", "ben", "company", "acme");
    private static final String PATIENT = "cupo.store.timeout=10s\n";

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", "jcache", "cupo.store.provider", UnreliableProvider.class.getName());
    }

    @AfterEach
    void mend() {
        UnreliableProvider.mend();
        FailingSerializer.failing = false;
    }

    private void mend(Cupo cupo) {
        mend();
        await("the store is back", () -> cupo.failingStores().isEmpty());
    }

    private static long used(Limiter limiter, Facts facts) {
        Standing standing = limiter.peek(facts).standings().get(0);
        assertThat(standing.unchecked()).isFalse();
        return standing.used();
    }

    @Test
    void aProviderThatIsDownAtTheStartIsJoinedLater() {
        UnreliableProvider.before = call -> {
            throw new CacheException("No route to hotrod://admin:hunter2@cache");
        };
        Cupo cupo = start(PATIENT + limit("a", "rate=5/minute"));
        assertThat(cupo.limiter("a").acquire(ANA).standings()).allMatch(Standing::unchecked);

        mend(cupo);
        assertThat(used(cupo.limiter("a"), ANA)).isOne();
    }

    @Test
    void aProviderThatHangsHoldsUpOneRequestAndItsLateWriteCountsOnce() {
        Cupo cupo = start(limit("a", "rate=5/minute"));
        Limiter limiter = cupo.limiter("a");
        CompletableFuture<Void> thaw = new CompletableFuture<>();
        AtomicInteger writes = new AtomicInteger();
        UnreliableProvider.before = call -> {
            if (call.startsWith("put")) {
                writes.addAndGet(call.endsWith("ana") ? 1 : 0);
                thaw.join();
            }
        };
        for (int left = 4; left >= 2; left--) {
            assertThat(limiter.acquire(ANA).remaining()).isEqualTo(left);
        }
        assertThat(writes).hasValue(1);
        assertThatThrownBy(() -> limiter.reset(ANA)).isInstanceOf(StoreException.class);

        thaw.complete(null);
        mend(cupo);
        assertThat(used(limiter, ANA)).isBetween(2L, 3L);
    }

    @Test
    void anInterruptedCallerIsAnsweredByTheStore() {
        Limiter limiter = start(PATIENT + limit("a", "rate=5/minute")).limiter("a");
        Thread.currentThread().interrupt();
        assertThat(limiter.acquire(ANA).standings()).noneMatch(Standing::unchecked);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aWriteThatNeverWinsIsGivenUp() {
        Limiter limiter = start(PATIENT + limit("a", "rate=5/minute")).limiter("a");
        limiter.acquire(ANA);
        Cache<String, String> cache = UnreliableProvider.shortCache();
        AtomicInteger attempts = new AtomicInteger();
        UnreliableProvider.before = call -> {
            if (call.startsWith("replace ")) {
                String key = call.substring("replace ".length());
                cache.put(key, Envelope.seal(Envelope.content(cache.get(key)), attempts.incrementAndGet()));
            }
        };
        assertThat(limiter.acquire(ANA).standings()).allMatch(Standing::unchecked);
        assertThat(attempts).hasValueGreaterThanOrEqualTo(100);
    }

    @Test
    void aWriteWhoseReplyIsLostCountsOnceAndSoDoesTheNext() {
        Cupo cupo = start(PATIENT + limit("a", "rate=100/minute"));
        Limiter limiter = cupo.limiter("a");
        IntStream.range(0, 3).forEach(call -> limiter.acquire(ANA));
        UnreliableProvider.after = call -> {
            if (call.startsWith("replace ")) {
                throw new CacheException("Connection reset");
            }
        };
        assertThat(limiter.acquire(ANA).standings()).allMatch(Standing::unchecked);

        mend(cupo);
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(95);
    }

    @Test
    void aReserveGetsItsUnitBackWhenAnotherServerWinsTheParent() {
        String policy = PATIENT + limit("a", "rate=2/minute", "key=company", "floor=2", "floor-key=user");
        Limiter here = start(policy).limiter("a");
        Limiter there = start(policy).limiter("a");
        AtomicBoolean raced = new AtomicBoolean();
        UnreliableProvider.before = call -> {
            if (call.startsWith("putIfAbsent") && call.endsWith(":acme") && !raced.getAndSet(true)) {
                there.acquire(BEN, 2);
            }
        };
        assertThat(here.acquire(ANA).remaining()).isOne();
        assertThat(raced).isTrue();
        assertThat(here.acquire(ANA).allowed()).isTrue();
        assertThat(here.acquire(ANA).allowed()).isFalse();
        assertThat(used(here, ANA)).isEqualTo(4);
    }

    @Test
    void aFailureThatEhcacheHidesIsAnOutage() {
        Cupo cupo = start(limit("a", "rate=5/minute", "on-failure=refuse")
                + "cupo.store.uri=classpath:failing-ehcache.xml\n" + "cupo.store.provider=" + EhcacheVendor.PROVIDER);
        FailingSerializer.failing = true;
        assertThat(cupo.limiter("a").acquire(ANA).refusedBy()).contains("a");
        assertThat(cupo.failingStores()).containsExactly("jcache");

        mend(cupo);
        assertThat(cupo.limiter("a").acquire(ANA).remaining()).isEqualTo(4);
    }

    public static final class FailingSerializer extends StringSerializer {
        static volatile boolean failing;

        public FailingSerializer(ClassLoader loader) {
            super(loader);
        }

        @Override
        public ByteBuffer serialize(String text) {
            if (failing) {
                throw new SerializerException("The tier is out of order");
            }
            return super.serialize(text);
        }
    }
}
