package dev.cupo.store.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.limit.Kind;
import dev.cupo.limit.OnFailure;
import dev.cupo.limit.Period;
import dev.cupo.store.StoreException;
import dev.cupo.store.embedded.EmbeddedStore;
import dev.cupo.store.spi.Background;
import dev.cupo.store.spi.Secrets;
import dev.cupo.store.spi.Store;
import dev.cupo.store.spi.StoreContext;
import dev.cupo.store.spi.StoreOptions;
import dev.cupo.testing.Logs;
import dev.cupo.testing.TestClock;
import dev.cupo.testing.Threads;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens between the instalments of a recovery, which a whole engine passes too quickly to be tested. */
class StandbyTest {
    private static final long NOW = TestClock.START.toEpochMilli();

    private final StoreContext context = new StoreContext(
            new StoreOptions("memory", "test", "s", null, null, null, null, Duration.ZERO),
            new Secrets("s"),
            new TestClock(),
            new Background(Threads.IDLE),
            null);
    private final Store store = new EmbeddedStore(context);
    private final Standby standby = new Standby(context);
    private final Terms a = limit("a", Kind.SLIDING);
    private final Terms b = limit("b", Kind.SLIDING);

    private Terms limit(String name, Kind kind) {
        Meter meter = new Meter(name, kind, new Period(1, ChronoUnit.DAYS), ZoneOffset.UTC, List.of(), false);
        return new Terms(
                name,
                store.open(meter),
                meter,
                9,
                9,
                1,
                Terms.Role.ENFORCED,
                Terms.Charging.IF_ADMITTED,
                0,
                0,
                OnFailure.LOCAL,
                false);
    }

    private void count(Terms terms, String key) {
        standby.step(new Entry(terms, key, null), true, false, NOW);
    }

    private void settle() {
        standby.settle(store, entry -> true, Integer.MAX_VALUE);
    }

    private long stored(Terms terms, String key) {
        Entry entry = new Entry(terms.asPeek(), key, null);
        store.step(entry, true, NOW);
        return terms.quota() - entry.room();
    }

    @Test
    void aResetCancelsWhatItsKeyStillOwesAndAPardonDoesNot() {
        count(a, "ana");
        count(a, "ben");
        count(b, "ana");
        standby.forgive(Amendment.RESET, new Entry(a, "ana", null), NOW);
        standby.forgive(Amendment.PARDON, new Entry(a, "ben", null), NOW);
        settle();
        assertThat(List.of(stored(a, "ana"), stored(a, "ben"), stored(b, "ana")))
                .containsExactly(0L, 1L, 1L);
    }

    @Test
    void anInstalmentTakesSoManyKeysOfThoseThatCanBeReached() {
        Stream.of("ana", "ben", "eva", "far").forEach(key -> count(a, key));
        standby.settle(store, entry -> !entry.key().equals("far"), 2);
        assertThat(stored(a, "ana") + stored(a, "ben") + stored(a, "eva")).isEqualTo(2);
        standby.settle(store, entry -> !entry.key().equals("far"), 2);
        assertThat(stored(a, "far")).isZero();
        assertThat(standby.isOwing()).isTrue();

        settle();
        assertThat(Stream.of("ana", "ben", "eva", "far")).allMatch(key -> stored(a, key) == 1);
        assertThat(standby.isOwing()).isFalse();
    }

    @Test
    void theUnitsOfARateAreAddedAsOneButEachSlotByItself() {
        Terms slots = limit("slots", Kind.CONCURRENT);
        Stream.of(a, a, slots, slots).forEach(terms -> count(terms, "ana"));
        List<Long> costs = new ArrayList<>();
        standby.settle(store, debt -> costs.add(debt.terms().cost()), Integer.MAX_VALUE);
        assertThat(costs).containsExactlyInAnyOrder(2L, 1L, 1L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPaymentThatFailsIsRepeatedOnlyIfItCannotHaveRun(boolean mayHaveRun) {
        Store failing = new Layer(store) {
            @Override
            public boolean step(Entry first, boolean admissible, long now) {
                if (mayHaveRun) {
                    below.step(first, admissible, now);
                    throw new StoreException("Read timed out", null);
                }
                throw StoreException.notRun("Connection refused", null);
            }
        };
        count(a, "ana");
        assertThatThrownBy(() -> standby.settle(failing, entry -> true, 1)).isInstanceOf(StoreException.class);
        count(a, "ana");
        settle();
        assertThat(stored(a, "ana")).isEqualTo(2);
    }

    @Test
    void pastItsBoundALimitOwesOnlyForTheKeysThatItHasAndWarnsOnce() {
        try (Logs logs = new Logs()) {
            IntStream.range(0, 50_003).forEach(key -> count(a, "k" + key));
            count(a, "k49999");
            count(b, "k50000");
            settle();
            assertThat(List.of(stored(a, "k49999"), stored(a, "k50000"), stored(b, "k50000")))
                    .containsExactly(2L, 0L, 1L);
            assertThat(logs.lines()).singleElement().asString().contains("WARNING", "50000 keys");
        }
    }
}
