package dev.cupo.redis;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.ledger.Amendment;
import dev.cupo.ledger.Entry;
import dev.cupo.ledger.Meter;
import dev.cupo.ledger.Terms;
import dev.cupo.ledger.Terms.Charging;
import dev.cupo.ledger.Terms.Role;
import dev.cupo.limit.Kind;
import dev.cupo.limit.OnFailure;
import dev.cupo.limit.Period;
import dev.cupo.redis.testing.RedisServer;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Store;
import dev.cupo.testing.TestClock;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Whatever is at a ledger's key, each call gives a sane report or says that the ledger is unreadable. An input is a kind
 * of ledger, and then edits to a real one: three bytes each, for what to do, where, and with which value.
 */
class DamageTest {
    private static final long START = TestClock.START.toEpochMilli();
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final int QUOTA = 12;
    private static final int SUMMARY_SIZE = 65;
    private static final double[] FIGURES = {
        0,
        1,
        -1,
        0.5,
        7,
        1e15,
        2e15,
        0x1p52,
        0x1p53,
        0x1p63,
        1e300,
        -1e300,
        Double.MIN_VALUE,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Entry.NEVER,
        Entry.NEVER - 1.0,
        START,
        START + 0.5,
        START + 6_000.0,
        START + 61_500.0,
        START + 63_000.0,
        START + 1e9
    };

    private static RedisServer redis;
    private static Store store;

    private final List<Entry> charged = new ArrayList<>();
    private Meter meter;

    @BeforeAll
    static void start() {
        redis = RedisServer.start();
        store = TestClockProvider.openBare(redis.url());
    }

    @AfterAll
    static void stop() {
        if (redis != null) {
            store.close();
            redis.close();
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "bytes before the slots, 00031000",
        "slots that are not there, 000103ff",
        "negative units, 01040502",
        "a debt that is not a number, 0304050d",
        "a bucket seen at the end of time, 0f2d8ae9",
        "the same among other edits, 7b463a2916c4bd",
        "the same among other edits, b719a85e883c6d30be882cf211",
        "the same among other edits, 39c6e5638ef259206fa056be72",
        "a huge lease, 04a4010a"
    })
    void holdsFor(String name, String input) {
        check(HexFormat.of().parseHex(input));
    }

    /** Goes on for as many seconds as the system property {@code damage.seconds} says. */
    @Test
    void holdsForRandomEdits() {
        Deadline end = Deadline.after(Duration.ofSeconds(Integer.getInteger("damage.seconds", 0)));
        Random random = new Random(1);
        List<String> faults = new ArrayList<>();
        for (int i = 0; (i < 300 || !end.hasPassed()) && faults.size() < 20; i++) {
            byte[] input = new byte[1 + 3 * random.nextInt(1, 5)];
            random.nextBytes(input);
            try {
                check(input);
            } catch (AssertionError | RuntimeException e) {
                faults.add(HexFormat.of().formatHex(input) + ": " + e);
            }
        }
        assertThat(faults).isEmpty();
    }

    private void check(byte[] input) {
        String key = writeARealLedger(KINDS.get((input[0] & 0xff) % KINDS.size()));
        for (int at = 1; at + 2 < input.length; at += 3) {
            damage(key, input[at] & 0xff, input[at + 1] & 0xff, input[at + 2] & 0xff);
        }
        for (long now : new long[] {START + 6_000, START + 61_500, START + 200_000}) {
            int admitted = 0;
            for (int i = 0; i < QUOTA + 2; i++) {
                admitted += step(i % 5 == 4 ? 3 : 1, now);
            }
            assertThat(admitted).as("units at one moment").isLessThanOrEqualTo(QUOTA);
            for (int i : new int[] {charged.size() - 1, 4, 2}) {
                amend(Amendment.RENEW, charged.get(i), now);
                amend(Amendment.REFUND, charged.get(i), now);
            }
        }
        assertThat((Long) redis.call("MEMORY", "USAGE", key)).isLessThan(1 << 20);
        store.amend(Amendment.RESET, entry(1), Entry.NO_RECEIPT, START + 200_000);
        assertThat(step(QUOTA, START + 200_000)).as("units after a reset").isEqualTo(QUOTA);
    }

    private String writeARealLedger(Kind kind) {
        redis.call("FLUSHALL");
        charged.clear();
        meter = new Meter("a", kind, new Period(1, ChronoUnit.MINUTES), ZoneOffset.UTC, List.of("user"), false);
        for (int i = 0; i < 6; i++) {
            assertThat(step(1, START + 1000L * i)).isEqualTo(1);
        }
        return redis.keys().get(0);
    }

    private void damage(String key, int how, int where, int value) {
        if (redis.text("TYPE", key).equals("hash") && how < 248) {
            List<?> fields = (List<?>) redis.call("HKEYS", key);
            Object field = how < 160 ? "summary" : fields.get(value % fields.size());
            redis.call("HSET", key, field, edit(redis.call("HGET", key, field), how, where, value));
        } else if (redis.text("TYPE", key).equals("string") && how < 248) {
            redis.call("SET", key, edit(redis.call("GET", key), how, where, value));
        } else {
            redis.call("DEL", key);
            switch (how % 3) {
                case 0 -> redis.call("SET", key, value);
                case 1 -> redis.call("HSET", key, where, value);
                default -> redis.call("LPUSH", key, value);
            }
        }
    }

    private static byte[] edit(Object stored, int how, int where, int value) {
        byte[] bytes = stored instanceof byte[] found && found.length >= 16 ? found : new byte[SUMMARY_SIZE];
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        int place = where % bytes.length;
        return switch (how % 8) {
            case 0 -> buffer.put(place, (byte) value).array();
            case 1 ->
                buffer.put(bytes.length - 1 - where % 9, (byte) (value < 192 ? value % 8 : value))
                        .array();
            case 2 -> value % 2 == 0 ? Arrays.copyOf(bytes, place) : Arrays.copyOfRange(bytes, place, bytes.length);
            case 3 ->
                ByteBuffer.allocate(place + bytes.length)
                        .put(bytes, 0, place)
                        .put(bytes)
                        .array();
            default ->
                buffer.putDouble(where % (bytes.length / 8) * 8, FIGURES[value % FIGURES.length])
                        .array();
        };
    }

    /** Returns the units that were admitted. */
    private int step(int cost, long now) {
        Entry entry = entry(cost);
        try {
            if (store.step(entry, true, now)) {
                charged.add(entry);
                assertThat(entry.receipt()).isPositive();
            }
        } catch (StoreException e) {
            assertUnreadable(e);
            return 0;
        }
        assertThat(entry.room()).isBetween(-Terms.UNLIMITED, (long) QUOTA);
        assertThat(entry.waitMillis()).isBetween(0L, Entry.NEVER);
        return entry.isCharged() ? cost : 0;
    }

    private void amend(Amendment amendment, Entry entry, long now) {
        try {
            store.amend(amendment, entry, entry.receipt(), now);
        } catch (StoreException e) {
            assertUnreadable(e);
        }
    }

    private static void assertUnreadable(StoreException failure) {
        assertThat(failure).hasMessageStartingWith("A ledger ");
        assertThat(failure.isOutage()).isFalse();
    }

    private Entry entry(int cost) {
        Terms terms = new Terms(
                this,
                store.open(meter),
                meter,
                QUOTA,
                QUOTA,
                cost,
                Role.ENFORCED,
                Charging.IF_ADMITTED,
                0,
                60_000,
                OnFailure.REFUSE,
                false);
        return new Entry(terms, "ana", null);
    }
}
