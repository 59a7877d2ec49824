package dev.cupo;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.testing.TestClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RosterTest {

    private static Cupo start(String policy) {
        return Cupo.builder()
                .clock(new TestClock())
                .properties("cupo.facts = user, company\n" + policy)
                .build();
    }

    @Test
    void neighboursWithOneKeyReadItOnceAndTheOthersReadTheirOwn() {
        try (Cupo cupo = start(limit("a", "rate=50/minute", "key=company")
                + limit("b", "rate=50/minute")
                + limit("c", "rate=50/hour"))) {
            List<String> asked = new ArrayList<>();
            Decision decision = cupo.limiter("a", "b", "c").acquire(name -> {
                asked.add(name);
                return "my " + name;
            });

            assertThat(asked).containsExactlyInAnyOrder("company", "user");
            assertThat(decision.standings())
                    .extracting(Standing::key)
                    .containsExactly("my company", "my user", "my user");
        }
    }

    @Test
    void theTightestIsTheFirstEnforcedLimitWithTheFewestLeft() {
        try (Cupo cupo = start(limit("a", "rate=90/second")
                + limit("b", "rate=20/second", "mode=shadow")
                + limit("c", "rate=50/minute", "cost=5")
                + limit("d", "rate=46/hour"))) {
            Decision decision = cupo.limiter("a", "b", "c", "d").acquire(Facts.of("user", "ana"));

            assertThat(decision.remaining()).isEqualTo(45);
            assertThat(decision.resetAfter()).contains(Duration.ofMinutes(1));
        }
    }

    @Test
    void aKeyThatFallsBackOnTheAddressIsCountedAsSuch() {
        try (Cupo cupo = start("cupo.fact.caller = bearer, ip\n" + limit("a", "rate=50/minute", "key=caller"))) {
            cupo.limiter("a").acquire(Facts.of("ip", "198.51.100.7"));

            assertThat(cupo.statistics("a")).isEqualTo(new Statistics(1, 0, 0, 0, 0, 1, 0));
        }
    }
}
