package dev.cupo;

import static dev.cupo.testing.Policies.limit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cupo.AuditEntry.Action;
import dev.cupo.store.StoreException;
import dev.cupo.testing.Logs;
import dev.cupo.testing.Samples;
import dev.cupo.testing.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OverridesTest extends Engines {
    @AutoClose
    private final Logs logs = new Logs();

    private Cupo cupo;

    @BeforeEach
    void startEngine() {
        cupo = start(
                limit("a", "rate=10/day", "quota.company.acme=50") + limit("firm", "rate=1/day", "overridable=false"));
    }

    private void set(String fact, String value, long quota, Instant until) {
        cupo.setOverride(new QuotaOverride("a", fact, value, quota, "eva", "a launch", until));
    }

    private long quota(Facts facts) {
        return cupo.limiter("a").peek(facts).standings().get(0).quota();
    }

    @Test
    void beatsThePolicyUntilItEnds() {
        set("user", "ana", QuotaOverride.UNLIMITED, clock.instant().plusSeconds(60));
        assertThat(quota(ANA)).isEqualTo(Long.MAX_VALUE);
        assertThat(quota(BEN)).isEqualTo(50);
        advance(Duration.ofSeconds(60));
        assertThat(quota(ANA)).isEqualTo(50);
        assertThat(cupo.overrides()).isEmpty();
    }

    @Test
    void replacesTheEarlierOneAndTheLowestOfSeveralWins() {
        set("user", "ana", 1, null);
        set("user", "ana", 300, Instant.MAX);
        set("company", "acme", 200, null);
        assertThat(cupo.overrides()).hasSize(2);
        assertThat(quota(ANA)).isEqualTo(200);
    }

    @Test
    void oneForGetCoversHead() {
        set("method", "get", 7, null);
        assertThat(quota(ANA.with("method", "HEAD"))).isEqualTo(7);
    }

    @Test
    void keepsWhatAClientSentOutOfSight() {
        set("bearer", "sesame", 7, null);
        assertThat(quota(ANA.with("bearer", "sesame"))).isEqualTo(7);
        assertThat(cupo.overrides() + " " + cupo.auditTrail() + logs.lines()).doesNotContain("sesame");
        assertThat(cupo.removeOverride("a", "bearer", "sesame", "eva", "done")).isTrue();
        assertThat(cupo.removeOverride("a", "bearer", "sesame", "eva", "done")).isFalse();
    }

    @Test
    void refusesWhatCannotApply() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cupo.setOverride(new QuotaOverride("firm", "user", "ana", 5, "eva", "why", null)))
                .withMessage("The limit firm is not overridable");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> set("usr", "ana", 5, null))
                .withMessageContaining("Did you mean user?");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> set("user", "ana", 5, clock.instant()))
                .withMessageEndingWith("which is past");
        assertThatIllegalArgumentException().isThrownBy(() -> set("user", "ana", -1, null));
        assertThatIllegalArgumentException().isThrownBy(() -> set("user", " ", 5, null));
        assertThatIllegalArgumentException().isThrownBy(() -> cupo.audit(Action.RESET, "a", "user=ana", "", "why"));
        assertThatIllegalArgumentException().isThrownBy(() -> cupo.audit(Action.RESET, "a", "user=ana", "eva", ""));
        assertThat(cupo.removeOverride("a", "user", "ana", "eva", "there is none"))
                .isFalse();
        assertThat(cupo.auditTrail()).isEmpty();
    }

    @Test
    void theTrailHasTheLatestThousandChangesAndTheLogHasAll() {
        for (int i = 0; i < 1000; i++) {
            cupo.audit(Action.RESET, "a", "user=u" + i, "eva", "two\nlines");
        }
        set("user", "ana", 5, null);
        assertThat(cupo.auditTrail())
                .hasSize(1000)
                .startsWith(
                        new AuditEntry(clock.instant(), Action.SET_OVERRIDE, "a", "user=ana", "5", "eva", "a launch"));
        assertThat(logs.lines()).hasSize(1001).noneMatch(line -> line.contains("\n"));
    }

    @Test
    void readsAndWritesTheCheckedInSample() {
        byte[] sample = Samples.read("register-1.hex");
        Register register = new Register(
                List.of(new QuotaOverride("api", "company", "acme", 900, "eva", "campaña", TestClock.START)),
                List.of(new AuditEntry(TestClock.START, Action.PARDON, "api", "user=ana", "", "eva", "asked")));
        assertThat(Register.of(sample)).isEqualTo(register);
        assertThat(register.toBytes()).isEqualTo(sample);
        assertThatExceptionOfType(StoreException.class).isThrownBy(() -> Register.of(Arrays.copyOf(sample, 20)));
        sample[0] = 2;
        assertThatExceptionOfType(StoreException.class)
                .isThrownBy(() -> Register.of(sample))
                .withMessageContaining("format 2");
    }
}
