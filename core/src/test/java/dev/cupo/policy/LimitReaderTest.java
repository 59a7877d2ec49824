package dev.cupo.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.limit.Kind;
import dev.cupo.limit.Limit;
import dev.cupo.limit.Limit.Advertise;
import dev.cupo.limit.Limit.IfMissing;
import dev.cupo.limit.OnFailure;
import dev.cupo.limit.Statuses;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitReaderTest {
    private static Limit read(String attributes) {
        return Reading.policy(Reading.limit(attributes)).limit("a");
    }

    @Test
    void aLimitThatIsLoggedShowsNoPassword() {
        Limit limit = Reading.policy("""
                        cupo.namespace = shop
                        cupo.store = redis://:hunter2@localhost
                        cupo.limit.a.rate = 5/minute
                        """).limit("a");
        assertThat(limit.store()).contains("hunter2");
        assertThat(limit).hasToString("a");
    }

    @ParameterizedTest
    @CsvSource({
        "100/minute, 100, PT1M",
        "100 / min, 100, PT1M",
        "100 per minute, 100, PT1M",
        "100 PER 2 Hours, 100, PT2H",
        "20/5m, 20, PT5M",
        "10/2S, 10, PT2S",
        "1_000/day, 1000, P1D",
        "0/week, 0, P7D",
        "010/30d, 10, P30D"
    })
    void readsARate(String rate, long quota, Duration period) {
        Limit limit = read("rate=" + rate);
        assertThat(limit.quota().base()).isEqualTo(quota);
        assertThat(limit.period().millis()).isEqualTo(period.toMillis());
    }

    @ParameterizedTest
    @CsvSource({
        "rate=5/minute, SLIDING,    IP,     LOCAL,  ALWAYS,  true,  false",
        "rate=5/month,  FIXED,      IP,     LOCAL,  ALWAYS,  false, false",
        "concurrent=5,  CONCURRENT, IP,     LOCAL,  REFUSAL, true,  true",
        "capacity=5,    CAPACITY,   REJECT, REFUSE, REFUSAL, false, true"
    })
    void eachKindHasItsDefaults(
            String attribute,
            Kind kind,
            IfMissing ifMissing,
            OnFailure onFailure,
            Advertise advertise,
            boolean retryAfter,
            boolean replaysFree) {
        Limit limit = read(attribute);
        assertThat(limit.kind()).isEqualTo(kind);
        assertThat(limit.scope().key()).containsExactly("ip");
        assertThat(limit.scope().ifMissing()).isEqualTo(ifMissing);
        assertThat(limit.onFailure()).isEqualTo(onFailure);
        assertThat(limit.reporting().advertise()).isEqualTo(advertise);
        assertThat(limit.reporting().sendsRetryAfter()).isEqualTo(retryAfter);
        assertThat(limit.counting().replaysFree()).isEqualTo(replaysFree);
        assertThat(limit.counting().statuses() != null).isEqualTo(kind == Kind.CAPACITY);
    }

    @Test
    void thePolicySetsDefaultsForItsLimits() {
        Limit limit = Reading.policy(
                        "cupo.zone = america/bogota\ncupo.on-failure = ALLOW\n" + Reading.limit("rate=5/month"))
                .limit("a");
        assertThat(limit.zone()).isEqualTo(ZoneId.of("America/Bogota"));
        assertThat(limit.onFailure()).isEqualTo(OnFailure.ALLOW);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"2XX | 200 204", "401, 403 | 401", "!404, ! 401 | 200 204 500", "4xx, !404 | 401"})
    void readsStatuses(String count, String expected) {
        Statuses statuses = read("rate=5/m;count=" + count).counting().statuses();
        assertThat(IntStream.of(200, 204, 401, 404, 500)
                        .filter(statuses::contains)
                        .mapToObj(Integer::toString))
                .containsExactly(expected.split(" ", -1));
    }

    @Test
    void likeStartsFromAnotherLimitAndAnEmptyValueDropsWhatItGave() {
        Limit limit = Reading.policy("""
                        cupo.limit.a.like = b
                        cupo.limit.a.quota.tier.pro = 70
                        cupo.limit.a.ban =
                        cupo.limit.b.like = c
                        cupo.limit.b.rate = 7/hour
                        cupo.limit.c.rate = 5/minute
                        cupo.limit.c.key = user
                        cupo.limit.c.ban = 1h
                        cupo.limit.c.quota.tier.pro = 50
                        cupo.limit.c.quota.tier.max = 500
                        """).limit("a");
        assertThat(limit.quota()).isEqualTo(new Limit.Figure(7, Map.of("tier", Map.of("pro", 70L, "max", 500L))));
        assertThat(limit.scope().key()).containsExactly("user");
        assertThat(limit.ban()).isZero();
        assertThat(limit.reporting().label()).isEqualTo("a");
    }

    @Test
    void keepsProseAsItIsWritten() {
        assertThat(read("rate=5/m;message.ES=\"{label}\" agotado, regla #5")
                        .reporting()
                        .messages())
                .containsEntry("es", "\"{label}\" agotado, regla #5");
    }

    @Test
    void readsWhatARefusalSaysAndTheEdgesOfWhatIsAccepted() {
        Limit limit = read("concurrent=1;lease=1s;key=IP,;paths=NONE;except=;overridable=TRUE;"
                + "status=599;code=busy;type=urn:busy;label=Exports;message=Wait");
        assertThat(limit.lease()).hasSeconds(1);
        assertThat(limit.scope().key()).containsExactly("ip");
        assertThat(limit.scope().paths()).isEmpty();
        assertThat(limit.overridable()).isTrue();
        assertThat(limit.reporting())
                .extracting("status", "code", "type", "label", "messages")
                .containsExactly(599, "busy", "urn:busy", "Exports", Map.of("", "Wait"));
    }

    @Test
    void aWebApplicationsPolicyLoadsInAnyProgram() {
        try (Cupo cupo = Cupo.builder()
                .properties(Reading.limit("rate=5/m;paths=/*") + "cupo.size.all.body = 1KB\ncupo.headers = none")
                .build()) {
            assertThat(cupo.limits()).containsOnlyKeys("a");
        }
    }

    @Test
    void aNamespaceNamesOneFolderUnderTheUsersHome() {
        assertThat(Reading.policy("cupo.namespace = ../shop").stores().directory())
                .isEqualTo(Host.homeFolder().resolve("%2E%2E%2Fshop"));
        assertThat(Reading.policy("").stores().directory()).isNull();
    }
}
