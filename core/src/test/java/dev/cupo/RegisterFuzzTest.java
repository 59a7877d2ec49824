package dev.cupo;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.ledger.Terms;
import dev.cupo.store.StoreException;
import dev.cupo.testing.FuzzTarget;
import dev.cupo.testing.TestClock;
import dev.cupo.testing.Threads;

/** Stored overrides are refused with a cause, or can be applied, give a quota in range, and survive being written. */
class RegisterFuzzTest extends FuzzTarget {
    private static final Facts CALLER = Facts.of("company", "acme", "ip", "2001:db8::1", "method", "HEAD");

    /** It starts no thread, so there is nothing to close. */
    private final Cupo cupo = Cupo.builder()
            .clock(new TestClock())
            .threads(Threads.IDLE)
            .property("cupo.store.dir", "none")
            .property("cupo.facts", "company")
            .properties(limit("api", "rate=10/minute", "key=ip"))
            .build();

    @Override
    protected void check(byte[] input) {
        Register register;
        try {
            register = Register.of(input);
        } catch (StoreException refused) {
            assertThat(refused.getMessage()).doesNotEndWith(": null");
            return;
        }
        cupo.engine().rulebook().apply(register.overrides());
        long quota = cupo.quota("api", CALLER);
        assertThat(quota == QuotaOverride.UNLIMITED ? 0 : quota).isBetween(0L, Terms.MAX_QUOTA);
        assertThat(cupo.limiter("api").peek(CALLER).allowed()).isEqualTo(quota > 0);
        assertThat(Register.of(register.toBytes())).isEqualTo(register);
        assertThat(register.toBytes().length).isBetween(input.length / 3, 2 * input.length);
    }
}
