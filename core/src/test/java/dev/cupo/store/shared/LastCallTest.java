package dev.cupo.store.shared;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.testing.Threads;
import org.junit.jupiter.api.Test;

/** What an engine still tells its store when it is closed before a probe has seen the store return. */
class LastCallTest extends RemoteFixture {
    private final Cupo cupo = start(limit("a", "rate=9/minute"));

    @Override
    protected Cupo open(Cupo.Builder builder) {
        return builder.threads(Threads.IDLE).build();
    }

    private long usedAfterClosing() {
        remote.stopped.clear();
        cupo.close();
        return used(limiter("rate=9/minute"), ANA);
    }

    @Test
    void whatItCounted() {
        stop();
        cupo.limiter("a").acquire(ANA, 3);
        assertThat(usedAfterClosing()).isEqualTo(3);
    }

    @Test
    void aRefund() {
        cupo.limiter("a").acquire(ANA, 2);
        Decision refunded = cupo.limiter("a").acquire(ANA, 3);
        stop();
        refunded.refund();
        assertThat(usedAfterClosing()).isEqualTo(2);
    }
}
