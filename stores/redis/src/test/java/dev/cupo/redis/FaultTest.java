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
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    void eachLimitFollowsItsPolicyWhileRedisIsDownFromTheStart() {
        redis.kill();
        Cupo cupo = start(
                redis.url(),
                limit("local", "rate=2/hour")
                        + limit("allow", "rate=2/hour", "on-failure=allow")
                        + limit("refuse", "rate=2/hour", "on-failure=refuse"));
        assertThat(threeCalls(cupo, "local")).containsExactly(true, true, false);
        assertThat(threeCalls(cupo, "allow")).containsExactly(true, true, true);
        assertThat(threeCalls(cupo, "refuse")).containsExactly(false, false, false);
        assertThat(isChecked(cupo.limiter("allow").acquire(ANA))).isFalse();

        redis.restart();
        awaitRecovery(cupo);
        assertThat(used(cupo.limiter("local"), ANA)).isEqualTo(2);
        assertThat(threeCalls(cupo, "allow")).containsExactly(true, true, false);
        assertThat(threeCalls(cupo, "refuse")).containsExactly(true, true, false);
        Threads.await("the listener has heard", () -> events.size() >= 2);
        assertThat(events).containsExactly("failed", "recovered");
    }

    private static List<Boolean> threeCalls(Cupo cupo, String limit) {
        return Stream.generate(() -> cupo.limiter(limit).acquire(ANA).allowed())
                .limit(3)
                .toList();
    }

    @Test
    void aPortThatNeverAnswersStopsNoDeployment() throws IOException {
        Proxy proxy = closing(new Proxy(redis));
        proxy.fallSilent();
        Cupo cupo = start(proxy.url(), TEN + SHORT_TIMEOUT);
        Decision meanwhile = cupo.limiter("a").acquire(ANA);
        assertThat(meanwhile.allowed()).isTrue();
        assertThat(isChecked(meanwhile)).isFalse();
        assertThat(log).contains("did not answer in time");

        proxy.leadTo(redis);
        awaitRecovery(cupo);
        assertThat(used(cupo.limiter("a"), ANA)).isEqualTo(1);
    }

    @Test
    void aHangCostsOneRequestTheTimeoutAndTheNextOnesNothing() throws IOException {
        Proxy proxy = closing(new Proxy(redis));
        Cupo cupo = start(proxy.url(), TEN + SHORT_TIMEOUT);
        awaitRecovery(cupo);
        Limiter limiter = cupo.limiter("a");
        proxy.fallSilent();
        // Well short of the two seconds after which the connection is given up.
        assertThat(timeOf(() -> limiter.acquire(ANA))).isLessThan(Duration.ofMillis(1250));
        assertThat(timeOf(() -> IntStream.range(0, 100).forEach(i -> limiter.acquire(ANA))))
                .isLessThan(Duration.ofSeconds(1));
        assertThat(log).containsOnlyOnce("so each limit follows its on-failure");
    }

    private static Duration timeOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return Duration.ofNanos(System.nanoTime() - start);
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
    void bothCallsCountAcrossAScriptFlush() {
        Limiter limiter = start(redis.url(), TEN).limiter("a");
        limiter.acquire(ANA);
        redis.call("SCRIPT", "FLUSH");
        limiter.acquire(ANA);
        assertThat(used(limiter, ANA)).isEqualTo(2);
        assertThat(events).isEmpty();
    }

    @Test
    void aStepWhoseReplyIsLostIsChargedOnce() throws IOException {
        Proxy proxy = closing(new Proxy(redis));
        Cupo cupo = start(proxy.url(), TEN);
        proxy.loseAReport();
        assertThat(isChecked(cupo.limiter("a").acquire(ANA, 3))).isFalse();
        awaitRecovery(cupo);
        assertThat(used(cupo.limiter("a"), ANA)).isEqualTo(3);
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
    void aFullRedisIsAnOutageUntilItHasRoom() {
        Cupo cupo = start(redis.url(), TEN);
        cupo.limiter("a").acquire(ANA);
        redis.call("CONFIG", "SET", "maxmemory", 1);
        assertThat(isChecked(cupo.limiter("a").acquire(ANA))).isFalse();
        Threads.await("a probe has failed", () -> log.toString().contains("still does not answer"));
        assertThat(log).contains("OOM");
        assertThat(events).containsExactly("failed");

        redis.call("CONFIG", "SET", "maxmemory", 0);
        awaitRecovery(cupo);
        assertThat(used(cupo.limiter("a"), ANA)).isEqualTo(2);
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

    @Test
    void closeLeavesNoThreadSocketOrMBean() {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        int beans = ManagementFactory.getPlatformMBeanServer().getMBeanCount();
        try (Cupo cupo = builder(redis.url(), TEN)
                .threads(work -> {
                    Thread thread = new Thread(work);
                    threads.add(thread);
                    return thread;
                })
                .build()) {
            cupo.limiter("a").acquire(ANA);
        }
        assertThat(threads)
                .anyMatch(thread -> thread.getName().startsWith("cupo-redis"))
                .noneMatch(Thread::isAlive);
        assertThat(ManagementFactory.getPlatformMBeanServer().getMBeanCount()).isEqualTo(beans);
        redis.await(
                "only the asker is connected",
                () -> redis.text("CLIENT", "LIST").lines().count() == 1);
    }
}
