package dev.cupo.jcache;

import static dev.cupo.testing.Policies.limit;
import static dev.cupo.testing.Threads.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Standing;
import dev.cupo.testing.StoreFixture;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which calls a decision makes, and that those it saves change no answer. */
class CallsTest extends StoreFixture {
    private static final Facts ANA = Facts.of("user", "ana", "company", "acme");
    private static final Facts BEN = Facts.of("user", "ben", "company", "acme");
    private static final String ONE = limit("a", "rate=100/minute");
    private static final String TWO = ONE + limit("b", "rate=5/month", "key=company");

    /** The names of the methods called for ledgers. */
    private final List<String> calls = new CopyOnWriteArrayList<>();

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of(
                "cupo.store", "jcache",
                "cupo.store.provider", UnreliableProvider.class.getName(),
                "cupo.store.timeout", "10s");
    }

    @BeforeEach
    void listen() {
        UnreliableProvider.after = call -> {
            if (call.matches("\\w+ [ab]\\..*")) {
                calls.add(call.substring(0, call.indexOf(' ')));
            }
        };
    }

    @AfterEach
    void mend() {
        UnreliableProvider.mend();
    }

    /** Takes three units, by when the server trusts its copy. */
    private Limiter familiar(Limiter limiter) {
        IntStream.range(0, 3).forEach(call -> limiter.acquire(ANA));
        calls.clear();
        return limiter;
    }

    @Test
    void aKeyThatOneServerWritesTakesOneCall() {
        assertThat(familiar(start(ONE).limiter("a")).acquire(ANA).remaining()).isEqualTo(96);
        assertThat(calls).containsExactly("replace");
    }

    @Test
    void serversThatAlternateOnAKeyTakeTwoCalls() {
        List<Limiter> servers =
                List.of(start(ONE).limiter("a"), familiar(start(ONE).limiter("a")));
        for (int call = 0; call < 20; call++) {
            assertThat(servers.get(call % 2).acquire(ANA).remaining()).isEqualTo(96 - call);
        }
        // One write is lost, by the server that had the key to itself.
        assertThat(calls).hasSize(2 * 20 + 1);
    }

    @Test
    void anEntryThatWasEvictedIsNotBroughtBackFromTheCopy() {
        Limiter limiter = familiar(start(ONE).limiter("a"));
        UnreliableProvider.shortCache().clear();
        assertThat(limiter.acquire(ANA).remaining()).isEqualTo(99);
    }

    @Test
    void aResetByAnotherServerIsSeenByAPeekARefusalAndARefund() {
        Limiter here = familiar(start(TWO).limiter("b"));
        Decision last = here.acquire(ANA, 2);
        Limiter there = start(TWO).limiter("b");
        there.reset(ANA);
        assertThat(here.peek(ANA).remaining()).isEqualTo(5);
        assertThat(here.acquire(ANA).remaining()).isEqualTo(4);
        last.refund();
        assertThat(there.peek(ANA).remaining()).isEqualTo(4);
    }

    @Test
    void aRefundKeepsWhatAnotherServerHasTaken() {
        Limiter here = familiar(start(ONE).limiter("a"));
        Decision taken = here.acquire(ANA);
        start(ONE).limiter("a").acquire(ANA, 10);
        taken.refund();
        assertThat(here.peek(ANA).remaining()).isEqualTo(87);
    }

    @Test
    void copiesAreBounded() {
        Copies copies = new Copies(10_000);
        String text = Envelope.seal(new byte[100], Envelope.NEVER);
        for (int key = 0; key < 1000; key++) {
            copies.replaced("k" + key, null, text);
            copies.replaced("k" + key, text, text);
            copies.replaced("k" + key, text, text);
        }
        assertThat(IntStream.range(0, 1000).filter(key -> copies.presume("k" + key, 0) != null))
                .hasSizeBetween(1, 10_000 / text.length());
    }

    @Test
    void theLimitsOfARequestAreWrittenAtTheSameTime() {
        Limiter limiter = familiar(start(TWO).limiter("a", "b"));
        AtomicInteger writes = new AtomicInteger();
        UnreliableProvider.before = call -> {
            if (call.startsWith("replace ")) {
                writes.incrementAndGet();
                await("both writes are under way", () -> writes.get() == 2);
            }
        };
        assertThat(limiter.acquire(ANA).standings()).noneMatch(Standing::unchecked);
        assertThat(calls).containsExactly("replace", "replace");
    }

    @Test
    void aRefusalByOneLimitWritesToNoOther() {
        Limiter limiter =
                familiar(start(ONE + limit("b", "rate=5/hour", "key=company")).limiter("a", "b"));
        assertThat(limiter.acquire(ANA, 3).refusedBy()).contains("b");
        assertThat(calls)
                .as("two ledgers, and a copy of the spent one")
                .containsExactly("get", "get", "get", "putIfAbsent");

        calls.clear();
        limiter.acquire(ANA, 3);
        assertThat(calls).containsExactly("get", "get", "get");
    }

    @Test
    void whenAnotherServerWinsOneLimitEachIsChargedOnce() {
        Limiter here = familiar(start(TWO).limiter("a", "b"));
        start(TWO).limiter("b").acquire(BEN);
        assertThat(here.acquire(ANA).standings()).map(Standing::used).containsExactly(4L, 5L);
        assertThat(here.peek(ANA).standings()).map(Standing::used).containsExactly(4L, 5L);
    }

    @Test
    void aKeyThatServersRaceForIsTakenByItselfForASecond() {
        Limiter here = start(TWO).limiter("a", "b");
        Limiter there = start(TWO).limiter("b");
        AtomicBoolean raced = new AtomicBoolean();
        UnreliableProvider.before = call -> {
            if (call.startsWith("putIfAbsent b.") && !raced.getAndSet(true)) {
                there.acquire(BEN);
            }
        };
        assertThat(here.acquire(ANA).standings()).map(Standing::used).containsExactly(1L, 2L);

        calls.clear();
        here.acquire(BEN);
        assertThat(calls).containsExactly("get", "get", "putIfAbsent", "get", "replace");

        advance(Duration.ofSeconds(1));
        calls.clear();
        here.acquire(BEN);
        assertThat(calls).containsExactly("get", "get", "replace", "replace");
    }

    @Test
    void whenAnotherServerTakesTheLastUnitTheOtherLimitIsGivenBack() {
        Limiter here = familiar(start(TWO).limiter("a", "b"));
        start(TWO).limiter("b").acquire(BEN, 2);
        assertThat(here.acquire(ANA).refusedBy()).contains("b");
        assertThat(here.peek(ANA).standings()).map(Standing::used).containsExactly(3L, 5L);
    }
}
