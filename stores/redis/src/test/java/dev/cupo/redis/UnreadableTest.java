package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.store.StoreException;
import dev.cupo.testing.Threads;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What something else has put at one of Cupo's keys harms that key alone. */
class UnreadableTest extends LiveFixture {
    private static final Facts BOB = Facts.of("user", "bob");

    private final RedisServer redis = closing(server());
    private final Cupo cupo = start(redis.url(), limit("a", "rate=3/hour") + limit("b", "rate=1000000/hour"));

    RedisServer server() {
        return RedisServer.start();
    }

    private void replaceTheLedger(Limiter limiter, String command, String value) {
        limiter.acquire(ANA);
        String key = redis.keys().get(0);
        redis.call("DEL", key);
        redis.call(command, key, value);
    }

    @ParameterizedTest
    @CsvSource({"SET, 42, A ledger has format 50", "LPUSH, x, A ledger is of another type"})
    void itsCallerFollowsOnFailureUntilAReset(String command, String value, String complaint) {
        Limiter limiter = cupo.limiter("a");
        replaceTheLedger(limiter, command, value);
        assertThat(Stream.generate(() -> limiter.acquire(ANA).allowed()).limit(4))
                .containsExactly(true, true, true, false);
        assertThat(log).containsOnlyOnce(complaint).contains("(of a.").doesNotContain(":ana");
        assertThat(events).isEmpty();

        limiter.reset(ANA);
        assertThat(used(limiter, ANA)).isZero();
    }

    @Test
    void theOtherStepsOfItsBatchAreTaken() {
        Limiter limiter = cupo.limiter("b");
        replaceTheLedger(limiter, "SET", "x");
        assertThat(Threads.race(8, 100, thread -> isChecked(limiter.acquire(thread % 2 == 0 ? ANA : BOB))))
                .isEqualTo(400);
        assertThat(used(limiter, BOB)).isEqualTo(400);
    }

    @Test
    void whatItIsOwedProlongsNoOutage() {
        Limiter limiter = cupo.limiter("a");
        replaceTheLedger(limiter, "SET", "x");
        redis.call("CONFIG", "SET", "min-replicas-to-write", 1);
        limiter.acquire(ANA);
        limiter.acquire(BOB);
        redis.call("CONFIG", "SET", "min-replicas-to-write", 0);
        awaitRecovery(cupo);
        assertThat(used(limiter, BOB)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"SET, A record has format 120", "LPUSH, WRONGTYPE"})
    void aRecordIsNoOutageEither(String command, String complaint) {
        redis.call(command, "cupo:{" + namespace + ":note}:record", "x");
        assertThatThrownBy(() -> cupo.engine().records(redis.url()).get("note", 0))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining(complaint);
        assertThat(cupo.failingStores()).isEmpty();
    }

    @Test
    void aCommandThatRedisForbidsTheScriptIsAnOutage() {
        redis.call("ACL", "SETUSER", "default", "-getrange");
        assertThat(isChecked(cupo.limiter("a").acquire(ANA))).isFalse();
        assertThat(events).startsWith("failed");
    }
}
