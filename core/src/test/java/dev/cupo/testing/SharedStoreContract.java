package dev.cupo.testing;

import static dev.cupo.testing.Policies.limit;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import org.junit.jupiter.api.Test;

/** What a store does when it outlives the servers that share it. */
public abstract class SharedStoreContract extends StoreContract {
    @Override
    protected final boolean isShared() {
        return true;
    }

    @Test
    public void theSlotsOfAServerThatHasGoneReturnWithTheirLease() {
        Facts ana = Facts.of("user", "ana");
        String policy = limit("a", "concurrent=1", "lease=30s");
        Cupo gone = start(policy);
        Limiter living = start(policy).limiter("a");
        gone.limiter("a").acquire(ana);
        gone.close();
        advance(ofMillis(29_999));
        assertThat(living.acquire(ana).allowed()).isFalse();
        advance(ofMillis(1));
        assertThat(living.acquire(ana).allowed()).isTrue();
        assertThat(living.acquire(ana).allowed()).isFalse();
    }
}
