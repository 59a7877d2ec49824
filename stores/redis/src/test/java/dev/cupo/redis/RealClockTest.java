package dev.cupo.redis;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.testing.Threads;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Redis's clock decides, whatever the caller's says. Redis runs on this machine, so it has this machine's time. */
class RealClockTest extends LiveFixture {

    private Limiter limiter(Duration skew, String... attributes) {
        return closing(builder(Shared.redis().url(), limit("a", attributes))
                        .clock(Clock.offset(Clock.systemUTC(), skew))
                        .build())
                .limiter("a");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 900, -900, 30_400, -30_400})
    void aWindowOfOneSecondEndsOnRedissSecond(long skew) {
        Limiter limiter = limiter(Duration.ofMillis(skew), "rate=5/second", "window=fixed");
        for (int i = 0; i < 20; i++) {
            long before = System.currentTimeMillis();
            long wait = limiter.acquire(Facts.of("user", "u" + i))
                    .resetAfter()
                    .orElseThrow()
                    .toMillis();
            assertThat(LongStream.rangeClosed(before, System.currentTimeMillis()))
                    .anyMatch(decidedAt -> wait == 1000 - decidedAt % 1000);
        }
        assertThat(events).isEmpty();
    }

    @Test
    void aMonthEndsByRedissCalendarThoughTheCallerIsYearsOff() {
        ZoneId bogota = ZoneId.of("America/Bogota");
        Limiter limiter = limiter(Duration.ofDays(-4000), "rate=5/month", "zone=" + bogota);
        Instant before = Instant.ofEpochMilli(System.currentTimeMillis());
        Duration wait = limiter.acquire(ANA).resetAfter().orElseThrow();
        assertThat(YearMonth.now(bogota)
                        .plusMonths(1)
                        .atDay(1)
                        .atStartOfDay(bogota)
                        .toInstant())
                .isBetween(before.plus(wait), Instant.now().plus(wait));
    }

    @Test
    void aClockThatIsAheadGetsUnitsBackNoSooner() {
        long start = System.currentTimeMillis();
        limiter(Duration.ZERO, "rate=1/second").acquire(ANA);
        Limiter ahead = limiter(Duration.ofSeconds(30), "rate=1/second");
        Threads.await("the unit returns", () -> ahead.acquire(ANA).allowed());
        assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(start + 1000);
    }
}
