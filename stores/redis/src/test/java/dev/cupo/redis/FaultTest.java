package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.redis.testing.Proxy;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.store.StoreException;
import dev.cupo.testing.Threads;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What goes wrong with one primary. The time limit only turns a wait without end into a failure. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FaultTest extends LiveFixture {
    private static final String TEN = limit("a", "rate=10/hour");

    private final RedisServer redis = closing(server());

    RedisServer server(String... settings) {
        return RedisServer.start(settings);
    }

    @Test
    void aWriteThatBlocksEndsWithTheTimeoutAndItsConnectionIsGivenUp() throws IOException {
        Proxy proxy = closing(new Proxy(redis));
        Cupo cupo = start(proxy.url(), TEN + SHORT_TIMEOUT);
        awaitRecovery(cupo);
        proxy.fallSilent();
        byte[] moreThanSocketsBuffer = new byte[24 << 20];
        assertThatThrownBy(() -> cupo.engine().records(proxy.url()).replace("r", null, moreThanSocketsBuffer, 1000, 0))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("did not answer in time");

        proxy.leadTo(redis);
        awaitRecovery(cupo);
        assertThat(isChecked(cupo.limiter("a").acquire(ANA))).isTrue();
    }

    @Test
    void noCallerGetsAnothersReplyOrIsChargedTwiceWhileRepliesAndScriptsAreLost() throws IOException {
        Proxy proxy = closing(new Proxy(redis));
        Cupo cupo = start(proxy.url(), limit("a", "rate=1000000000/hour", "on-failure=allow"));
        Limiter limiter = cupo.limiter("a");
        Threads.race(12, 1, thread -> {
            Facts caller = Facts.of("user", "u" + thread);
            long cost = 1_000_000L + thread;
            long checked = 0;
            for (int calls = 1; calls <= 300; calls++) {
                if (thread == 0 && calls % 50 == 0) {
                    redis.call("SCRIPT", "FLUSH");
                } else if (thread == 1 && calls % 100 == 25) {
                    proxy.loseAReport();
                }
                Decision decision = limiter.acquire(caller, cost);
                if (isChecked(decision)) {
                    long used = decision.standings().get(0).used();
                    assertThat(used % cost).isZero();
                    assertThat(used / cost).isBetween(++checked, (long) calls);
                } else {
                    awaitRecovery(cupo);
                }
            }
            return true;
        });
        assertThat(events).contains("failed");
    }

    @Test
    void countingResumesOnTheNewPrimaryWhenTheOldAnswersReadOnly() throws IOException {
        redis.call("CONFIG", "SET", "repl-diskless-sync-delay", 0);
        RedisServer heir = closing(server("replicaof 127.0.0.1 " + redis.port()));
        Proxy proxy = closing(new Proxy(redis));
        Limiter limiter = start(proxy.url(), TEN).limiter("a");
        limiter.acquire(ANA, 4);
        heir.await("it has the counter", () -> !heir.keys().isEmpty());

        heir.call("REPLICAOF", "NO", "ONE");
        redis.call("REPLICAOF", "127.0.0.1", heir.port());
        proxy.leadTo(heir);
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(5);
        assertThat(redis.text("INFO", "errorstats")).contains("READONLY");
        assertThat(events).isEmpty();
    }

    @Test
    void aConnectionThatRedisHasClosedCausesNoOutage() {
        Limiter limiter = start(redis.url(), TEN).limiter("a");
        limiter.acquire(ANA);
        redis.restart();
        assertThat(isChecked(limiter.acquire(ANA))).isTrue();
    }

    @Test
    void warnsOfAPolicyThatDropsCounters() {
        start(redis.url(), TEN);
        assertThat(log).doesNotContain("maxmemory-policy");
        redis.call("CONFIG", "SET", "maxmemory-policy", "volatile-lru");
        start(redis.url(), TEN);
        assertThat(log).containsOnlyOnce("maxmemory-policy volatile-lru");
    }

    @Test
    void anInterruptedThreadStillFreesItsSlot() {
        Limiter limiter = start(redis.url(), limit("a", "concurrent=1")).limiter("a");
        Decision held = limiter.acquire(ANA);
        Thread.currentThread().interrupt();
        held.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(used(limiter, ANA)).isZero();
    }
}
