package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Standing;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import dev.cupo.testing.Threads;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A Redis that has reached its {@code maxmemory}. */
class FullTest extends LiveFixture {
    private static final String TEN = limit("a", "rate=10/hour");
    private static final Facts BEN = Facts.of("user", "ben", "company", "acme");
    private static final Facts EVA = Facts.of("user", "eva", "company", "acme");

    private final RedisServer redis = closing(server());

    RedisServer server() {
        return RedisServer.start();
    }

    private void fill() {
        redis.call("CONFIG", "SET", "maxmemory", 1);
    }

    @Test
    void aFloodThatFillsItFreesNobody() {
        Limiter limiter = start(redis.url(), TEN).limiter("a");
        limiter.acquire(ANA, 10);
        limiter.acquire(BEN, 4);
        long used = Long.parseLong(redis.text("INFO", "memory").replaceFirst("(?s).*?used_memory:(\\d+).*", "$1"));
        redis.call("CONFIG", "SET", "maxmemory", used + 200_000);

        AtomicInteger callers = new AtomicInteger();
        assertThat(Threads.race(
                        16,
                        400,
                        thread -> limiter.acquire(Facts.of("user", "u" + callers.incrementAndGet()))
                                .allowed()))
                .isEqualTo(6400);

        assertThat(limiter.acquire(ANA).allowed()).isFalse();
        assertThat(limiter.acquire(BEN).remaining()).isEqualTo(5);
        assertThat(limiter.acquire(EVA).remaining()).isEqualTo(9);
        assertThat(redis.keys()).hasSizeLessThan(3200);
        assertThat(events).isEmpty();
        assertThat(log).containsOnlyOnce(" is full: ");
    }

    @Test
    void aNewCallerIsCountedLocallyAndAddedWhenThereIsRoom() {
        Limiter limiter = start(redis.url(), TEN).limiter("a");
        fill();
        assertThat(isChecked(limiter.acquire(ANA, 10))).isFalse();
        assertThat(limiter.acquire(ANA).allowed()).isFalse();
        limiter.reset(ANA);
        assertThat(limiter.acquire(ANA, 3).allowed()).isTrue();
        assertThat(redis.keys()).isEmpty();

        redis.call("CONFIG", "SET", "maxmemory", 0);
        redis.await("it has the counter", () -> !redis.keys().isEmpty());
        assertThat(used(limiter, ANA)).isEqualTo(3);
    }

    @Test
    void onlyTheNewKeyOfARequestIsUnchecked() {
        Cupo cupo = start(redis.url(), TEN + limit("b", "rate=10/month") + limit("c", "rate=2/hour"));
        cupo.limiter("b").acquire(ANA, 7);
        fill();
        Limiter all = cupo.limiter("a", "b", "c");

        assertThat(all.acquire(ANA).standings()).map(Standing::unchecked).containsExactly(true, false, true);
        assertThat(all.acquire(ANA, 2).refusedBy()).contains("c");
        assertThat(used(cupo.limiter("b"), ANA)).isEqualTo(8);
        cupo.limiter("b").acquire(ANA, 2);
        assertThat(all.acquire(ANA).refusedBy()).contains("b");
        assertThat(all.peek(ANA).standings()).map(Standing::used).containsExactly(1L, 10L, 1L);
    }

    @Test
    void aNewMemberCountsInItsKnownParentAndHasNoFloor() {
        Limiter limiter = start(redis.url(), limit("a", "rate=10/hour", "key=company", "floor=2", "floor-key=user"))
                .limiter("a");
        limiter.acquire(ANA);
        fill();
        assertThat(limiter.acquire(BEN, 9)).matches(Decision::allowed).matches(LiveFixture::isChecked);
        assertThat(limiter.acquire(EVA).allowed()).isFalse();
        assertThat(limiter.acquire(ANA).allowed()).isTrue();
        assertThat(redis.keys()).hasSize(2);
    }

    @Test
    void unitsAndSlotsAreGivenBack() {
        Limiter limiter = start(redis.url(), TEN + limit("b", "concurrent=1")).limiter("a", "b");
        Decision held = limiter.acquire(ANA);
        fill();
        held.refund();
        held.close();
        assertThat(limiter.peek(ANA).standings()).allMatch(standing -> !standing.unchecked() && standing.used() == 0);
    }

    @Test
    void onlyANewRecordThatWillExpireIsRefused() {
        Records records = start(redis.url(), TEN).engine().records(redis.url());
        byte[] claim = {1};
        records.replace("known", null, claim, 60_000, 0);
        fill();
        assertThatExceptionOfType(StoreException.class)
                .isThrownBy(() -> records.replace("new", null, claim, 60_000, 0))
                .matches(full -> !full.isOutage() && !full.mayHaveRun());
        assertThat(records.replace("known", null, claim, 60_000, 0)).isFalse();
        assertThat(records.replace("known", claim, new byte[] {2}, 60_000, 0)).isTrue();
        assertThat(records.replace("lasting", null, claim, Records.FOREVER, 0)).isTrue();
        assertThat(events).isEmpty();
    }

    @Test
    void anOutageEndsThoughItIsFullAndHasForgottenTheScripts() {
        Cupo cupo = start(redis.url(), TEN);
        Limiter limiter = cupo.limiter("a");
        limiter.acquire(ANA);
        redis.call("CONFIG", "SET", "min-replicas-to-write", 1);
        for (int caller = 0; caller < 20; caller++) {
            limiter.acquire(Facts.of("user", "u" + caller));
        }
        limiter.acquire(ANA);
        fill();
        redis.call("SCRIPT", "FLUSH");
        redis.call("CONFIG", "SET", "min-replicas-to-write", 0);

        awaitRecovery(cupo);
        assertThat(used(limiter, ANA)).isEqualTo(2);
        assertThat(redis.keys()).hasSize(1);
    }
}
