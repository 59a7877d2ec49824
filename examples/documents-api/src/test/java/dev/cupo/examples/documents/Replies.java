package dev.cupo.examples.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Reply;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Assertions on the API's replies. */
final class Replies {
    private Replies() {}

    static Reply assertStatus(Reply reply, int status) {
        assertThat(reply.status()).as("%s", reply).isEqualTo(status);
        return reply;
    }

    static void assertEach(int times, int status, Supplier<Reply> request) {
        for (int i = 0; i < times; i++) {
            assertStatus(request.get(), status);
        }
    }

    static Reply assertError(Reply reply, int status, String code) {
        assertStatus(reply, status);
        assertThat(reply.header("Content-Type")).startsWith("application/problem+json");
        assertThat(reply.text("/code")).isEqualTo(code);
        return reply;
    }

    static Reply assertRefused(Reply reply, String code, String limit) {
        assertThat(assertError(reply, 429, code).text("/limit")).isEqualTo(limit);
        return reply;
    }

    /** The wait is the same in both headers and in the body. */
    static void assertWait(Reply refusal, long seconds) {
        assertThat(refusal.number("Retry-After")).as("%s", refusal).isEqualTo(seconds);
        assertThat(refusal.number("X-RateLimit-Reset")).as("%s", refusal).isEqualTo(seconds);
        assertThat(refusal.text("/retry_after")).isEqualTo(Long.toString(seconds));
    }

    static Reply assertShows(Reply reply, long limit, long remaining) {
        assertThat(reply.number("X-RateLimit-Limit")).as("%s", reply).isEqualTo(limit);
        assertThat(reply.number("X-RateLimit-Remaining")).as("%s", reply).isEqualTo(remaining);
        return reply;
    }

    /** Waits for what another thread or process does, which no test clock can hurry. */
    static void await(String what, BooleanSupplier condition) {
        await(what, Duration.ofSeconds(15), condition);
    }

    static void await(String what, Duration patience, BooleanSupplier condition) {
        long deadline = System.nanoTime() + patience.toNanos();
        for (long pause = 5; !condition.getAsBoolean(); pause = Math.min(2 * pause, 200)) {
            if (deadline - System.nanoTime() < 0) {
                throw new AssertionError("Waited " + patience.toSeconds() + " s in vain until " + what);
            }
            LockSupport.parkNanos(Duration.ofMillis(pause).toNanos());
        }
    }
}
