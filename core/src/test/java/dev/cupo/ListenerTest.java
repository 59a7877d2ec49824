package dev.cupo;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.testing.Logs;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListenerTest extends Engines {
    private final List<String> heard = new ArrayList<>();
    private final Listener listener = new Listener() {
        @Override
        public void onRefusal(Standing standing) {
            heard.add("refused " + standing.limit().name() + " " + standing.key());
        }

        @Override
        public void onShadowRefusal(Standing standing) {
            heard.add("shadow " + standing.limit().name() + " " + standing.key());
        }
    };

    @Test
    void hearsEachLimitThatRefusesOrWouldHave() {
        Cupo cupo = start(limit("a", "rate=0/minute")
                + limit("b", "rate=0/minute", "mode=shadow")
                + limit("c", "rate=0/minute", "mode=off")
                + limit("d", "rate=1/minute"));
        Limiter limiter = cupo.limiter("a", "b", "c", "d");
        cupo.addListener(listener);
        limiter.peek(ANA);
        limiter.acquire(Facts.of("user", "a\nb"));
        cupo.removeListener(listener);
        limiter.acquire(ANA);
        assertThat(heard).containsExactly("refused a a%0ab", "shadow b a%0ab");
    }

    @Test
    void oneThatFailsIsLoggedOnceAndStopsNothing() {
        Cupo cupo = start(limit("a", "rate=0/minute"));
        cupo.addListener(new Listener() {
            @Override
            public void onRefusal(Standing standing) {
                throw new IllegalStateException("broken");
            }
        });
        cupo.addListener(listener);
        try (Logs logs = new Logs()) {
            cupo.limiter("a").acquire(ANA);
            cupo.limiter("a").acquire(ANA);
            assertThat(logs.lines()).singleElement().asString().startsWith("SEVERE The listener");
        }
        assertThat(heard).hasSize(2);
    }

    @Test
    void statisticsCountEachOutcome() {
        Cupo cupo = start(limit("a", "rate=20/minute"));
        for (int i = 0; i < 23; i++) {
            cupo.limiter("a").acquire(ANA);
        }
        cupo.limiter("a").acquire(Facts.of("ip", "192.0.2.1"));
        cupo.limiter("a").peek(ANA);
        assertThat(cupo.statistics("a")).isEqualTo(new Statistics(21, 3, 0, 0, 2, 1, 0));
    }
}
