package dev.cupo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.testing.TestClock;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class CupoTest {
    private static final Facts PRO = Facts.of("key", "k-17", "tier", "pro");

    @Test
    void aPlainProgramAppliesAWebApplicationsPolicy() throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader("""
                cupo.fact.key = header:X-Api-Key, bearer
                cupo.facts = tier
                cupo.resolver = com.example.Callers
                cupo.headers = ietf-10
                cupo.store.dir = none
                cupo.limit.key-minute.rate = 1/minute
                cupo.limit.key-minute.quota.tier.pro = 2
                cupo.limit.key-minute.key = key
                cupo.limit.key-minute.paths = /api/*
                cupo.limit.key-minute.free = GET /api/usage
                cupo.limit.key-month.like = key-minute
                cupo.limit.key-month.rate = 10/month
                cupo.limit.key-month.quota.tier.pro = 50
                """));
        TestClock clock = new TestClock();

        try (Cupo cupo = Cupo.builder().properties(properties).clock(clock).build()) {
            Limiter limiter = cupo.limiter("key-minute", "key-month");
            try (Decision decision = limiter.acquire(PRO)) {
                assertThat(decision.allowed()).isTrue();
                assertThat(decision.remaining()).isEqualTo(1);
                assertThat(decision.refusedBy()).isEmpty();
                assertThat(decision.retryAfter()).isEmpty();
                decision.refund();
            }
            assertThat(limiter.acquire(PRO, 2).allowed()).isTrue();
            clock.set(clock.instant().plusMillis(250));

            Decision refused = limiter.acquire(PRO);
            assertThat(refused.refusedBy()).contains("key-minute");
            assertThat(refused.retryAfter()).contains(Duration.ofMillis(59_750));
        }
    }
}
