package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.redis.testing.Proxy;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.testing.Threads;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What holds however Cupo finds its primary. The time limit only turns a wait without end into a failure. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OutageContract extends LiveFixture {
    static final String TEN = limit("a", "rate=10/hour");

    /** Well short of the two seconds after which a connection is given up. */
    static final Duration PROMPTLY = Duration.ofMillis(1250);

    final RedisServer redis;

    /** The primary, and any other server that Cupo is to connect to. */
    final List<RedisServer> servers = new ArrayList<>();

    OutageContract(RedisServer primary) {
        redis = primary;
        servers.add(primary);
    }

    /** A location that leads Cupo to look for the primary at this port. */
    abstract String urlOf(int port);

    @Test
    void eachLimitFollowsItsPolicyWhileRedisIsDownFromTheStart() {
        String url = urlOf(redis.port());
        redis.kill();
        Cupo cupo = start(
                url,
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
        Cupo cupo = start(urlOf(proxy.port()), TEN + SHORT_TIMEOUT);
        Decision meanwhile = assertTimeout(PROMPTLY, () -> cupo.limiter("a").acquire(ANA));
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
        Cupo cupo = start(urlOf(proxy.port()), TEN + SHORT_TIMEOUT);
        awaitRecovery(cupo);
        Limiter limiter = cupo.limiter("a");
        proxy.fallSilent();
        assertTimeout(PROMPTLY, () -> limiter.acquire(ANA));
        assertTimeout(Duration.ofSeconds(1), () -> IntStream.range(0, 100).forEach(i -> limiter.acquire(ANA)));
        assertThat(log).containsOnlyOnce("so each limit follows its on-failure");
    }

    @Test
    void bothCallsCountAcrossAScriptFlush() {
        Limiter limiter = start(urlOf(redis.port()), TEN).limiter("a");
        limiter.acquire(ANA);
        redis.call("SCRIPT", "FLUSH");
        limiter.acquire(ANA);
        assertThat(used(limiter, ANA)).isEqualTo(2);
        assertThat(events).isEmpty();
    }

    @Test
    void aStepWhoseReplyIsLostIsChargedOnce() throws IOException {
        Proxy proxy = closing(new Proxy(redis));
        Cupo cupo = start(urlOf(proxy.port()), TEN);
        proxy.loseAReport();
        assertThat(isChecked(cupo.limiter("a").acquire(ANA, 3))).isFalse();
        awaitRecovery(cupo);
        assertThat(used(cupo.limiter("a"), ANA)).isEqualTo(3);
    }

    @Test
    void closeLeavesNoThreadSocketOrMBean() {
        String url = urlOf(redis.port());
        List<Thread> threads = new CopyOnWriteArrayList<>();
        int beans = ManagementFactory.getPlatformMBeanServer().getMBeanCount();
        try (Cupo cupo = builder(url, TEN)
                .threads(work -> {
                    Thread thread = new Thread(work);
                    threads.add(thread);
                    return thread;
                })
                .build()) {
            cupo.limiter("a").acquire(ANA);
            assertThat(servers).allMatch(server -> server.clients() > 0);
        }
        assertThat(threads)
                .anyMatch(thread -> thread.getName().startsWith("cupo-redis"))
                .noneMatch(Thread::isAlive);
        assertThat(ManagementFactory.getPlatformMBeanServer().getMBeanCount()).isEqualTo(beans);
        servers.forEach(server -> server.await("no client is left", () -> server.clients() == 0));
    }

    @Test
    void aFloodOfKeysFreesNobodyAndWillExpire() {
        Cupo cupo = start(urlOf(redis.port()), TEN + limit("seats", "capacity=1"));
        Limiter limiter = cupo.limiter("a");
        limiter.acquire(ANA, 10);
        cupo.limiter("seats").acquire(ANA);

        AtomicInteger callers = new AtomicInteger();
        assertThat(Threads.race(
                        32,
                        3125,
                        thread -> limiter.acquire(Facts.of("user", "u" + callers.incrementAndGet()))
                                .allowed()))
                .isEqualTo(100_000);

        assertThat(limiter.acquire(ANA).refusedBy()).contains("a");
        assertThat(limiter.acquire(Facts.of("user", "new")).remaining()).isEqualTo(9);
        assertThat(events).isEmpty();
        assertThat(redis.keysWithoutExpiry()).singleElement().asString().contains(":seats.");
    }
}
