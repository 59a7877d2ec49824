package dev.cupo.examples.documents;

import static dev.cupo.examples.documents.Replies.assertEach;
import static dev.cupo.examples.documents.Replies.assertStatus;
import static dev.cupo.examples.documents.Replies.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.testkit.Deployment;
import dev.cupo.redis.testing.Proxy;
import dev.cupo.redis.testing.RedisServer;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Redis's port accepts and never answers, first while the WAR deploys and then while it serves. */
@Timeout(60)
class SilentRedisIT {

    @Test
    void theWarDeploysFollowsItsPoliciesInTimeAndRecovers() throws IOException {
        try (RedisServer redis = RedisServer.start();
                Proxy proxy = new Proxy(redis)) {
            proxy.fallSilent();
            try (Deployment api = Deployment.start(Map.of("REDIS_URL", proxy.url()))) {
                Customer live = Customer.signUp(api.client());
                assertFailurePolicies(live);
                proxy.leadTo(redis);
                awaitCounting(live);

                proxy.fallSilent();
                // The default timeout is 250 ms, and the connection is not given up for two seconds.
                assertThat(timeOf(() -> assertStatus(live.read(), 200))).isLessThan(Duration.ofMillis(1500));
                assertThat(timeOf(() -> assertEach(20, 200, live::read))).isLessThan(Duration.ofMillis(2500));
                assertFailurePolicies(live);
                proxy.leadTo(redis);
                awaitCounting(live);
            }
        }
    }

    private static void assertFailurePolicies(Customer live) {
        assertThat(assertStatus(live.issue(), 202).header("X-RateLimit-Limit")).isNull();
        assertThat(assertStatus(live.in("test").issue(), 503).number("Retry-After"))
                .isPositive();
    }

    private static void awaitCounting(Customer live) {
        await("counting resumes", () -> live.read().header("X-RateLimit-Limit") != null);
    }

    private static Duration timeOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
