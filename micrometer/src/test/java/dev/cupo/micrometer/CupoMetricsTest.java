package dev.cupo.micrometer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.policy.Host;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Sources;
import dev.cupo.redis.testing.RedisServer;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CupoMetricsTest {
    private static final Facts ANA = Facts.of("user", "ana@example.com");
    private static final String POLICY = """
            cupo.namespace = shop
            cupo.store.dir = none
            cupo.facts = user
            cupo.limit.api.rate = 20/minute
            cupo.limit.api.key = user
            """;

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    private Cupo bound(String policy) {
        Cupo cupo = Cupo.builder()
                .clock(InstantSource.fixed(Instant.parse("2027-02-10T12:00:00Z")))
                .properties(policy)
                .build();
        new CupoMetrics(cupo).bindTo(registry);
        return cupo;
    }

    private double count(String meter, String... tags) {
        return registry.get(meter).tags(tags).functionCounter().count();
    }

    @Test
    void prometheusGetsEachOutcomeAndNoKey() {
        try (Cupo cupo = bound(POLICY
                + "cupo.limit.trial.like = api\ncupo.limit.trial.rate = 15/minute\ncupo.limit.trial.mode = shadow")) {
            IntStream.range(0, 23).forEach(i -> cupo.limiter("api").acquire(ANA));
            IntStream.range(0, 19).forEach(i -> cupo.limiter("trial").acquire(ANA));
            cupo.limiter("api").acquire(Facts.of("ip", "203.0.113.7"));
            System.gc(); // Micrometer holds what it reads only weakly.

            assertThat(registry.scrape())
                    .contains(
                            "cupo_decisions_total{cupo_namespace=\"shop\",limit=\"api\",outcome=\"allowed\"} 21.0",
                            "cupo_decisions_total{cupo_namespace=\"shop\",limit=\"api\",outcome=\"refused\"} 3.0",
                            "cupo_decisions_total{cupo_namespace=\"shop\",limit=\"api\",outcome=\"unchecked\"} 0.0",
                            "cupo_decisions_total{cupo_namespace=\"shop\",limit=\"trial\",outcome=\"shadow-refused\"} 4.0",
                            "cupo_near_limit_total{cupo_namespace=\"shop\",limit=\"api\"} 2.0",
                            "cupo_address_fallbacks_total{cupo_namespace=\"shop\",limit=\"api\"} 1.0")
                    .doesNotContain("ana@", "203.0.113");
        }
    }

    @Test
    void evictionsAreCounted() {
        try (Cupo cupo = bound(POLICY + "cupo.store.max-keys = 100")) {
            Limiter limiter = cupo.limiter("api");
            IntStream.range(0, 1000).forEach(user -> limiter.acquire(Facts.of("user", "u" + user)));

            assertThat(count("cupo.evictions", "limit", "api")).isBetween(800.0, 1000.0);
        }
    }

    @Test
    void aStoresLatencyAndFailuresAreShownWithoutItsPassword() {
        try (RedisServer redis = RedisServer.start().protect("hunter2");
                Cupo cupo =
                        bound(POLICY + "cupo.store.timeout = 5s\ncupo.store = redis://:hunter2@" + redis.address())) {
            Limiter limiter = cupo.limiter("api");
            limiter.acquire(ANA);
            FunctionTimer calls = registry.get("cupo.store.calls").functionTimer();
            assertThat(calls.count()).isPositive();
            assertThat(registry.get("cupo.store.longest.call").timeGauge().value(NANOSECONDS))
                    .isPositive()
                    .isLessThan(calls.totalTime(NANOSECONDS));
            assertThat(registry.get("cupo.stores.failing").gauge().value()).isZero();

            redis.kill();
            limiter.acquire(ANA);

            assertThat(count("cupo.decisions", "outcome", "unchecked")).isEqualTo(1);
            assertThat(count("cupo.store.failures")).isPositive();
            assertThat(count("cupo.store.outages")).isEqualTo(1);
            assertThat(registry.get("cupo.stores.failing").gauge().value()).isEqualTo(1);
            assertThat(registry.scrape())
                    .contains(redis.address(), "cupo_store_calls_seconds_sum")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void metersFollowAReloadAndGoWithTheEngine() {
        try (Cupo cupo = bound(POLICY + "cupo.limit.old.like = api")) {
            cupo.limiter("api").acquire(ANA);

            Sources next = new Sources(path -> null, path -> null)
                    .add(Map.of("cupo.properties", POLICY + "cupo.limit.new.like = api"));
            cupo.engine().reload(Policy.read(next.read(), Host.PLAIN));
            cupo.limiter("api", "new").acquire(ANA);

            assertThat(count("cupo.decisions", "limit", "api", "outcome", "allowed"))
                    .isEqualTo(2);
            assertThat(count("cupo.decisions", "limit", "new", "outcome", "allowed"))
                    .isEqualTo(1);
            assertThat(registry.scrape()).doesNotContain("\"old\"");
        }
        assertThat(registry.getMeters()).isEmpty();
    }

    @Test
    void twoEnginesShareARegistry() {
        try (Cupo shop = bound(POLICY);
                Cupo blog = bound(POLICY.replace("shop", "blog"))) {
            blog.limiter("api").acquire(ANA);

            assertThat(count("cupo.decisions", "cupo.namespace", "blog", "outcome", "allowed"))
                    .isEqualTo(1);
            assertThat(count("cupo.decisions", "cupo.namespace", "shop", "outcome", "allowed"))
                    .isZero();
        }
    }
}
