package dev.cupo.store.shared;

import dev.cupo.Cupo;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.testing.Policies;
import dev.cupo.testing.StoreFixture;
import dev.cupo.testing.Threads;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** Engines on one {@link FakeRemote}. */
abstract class RemoteFixture extends StoreFixture {
    static final Facts ANA = Facts.of("user", "ana", "company", "acme");
    static final Facts BEN = Facts.of("user", "ben", "company", "acme");

    @AutoClose
    final FakeRemote remote = new FakeRemote();

    @Override
    protected Map<String, String> storeProperties() {
        return Map.of("cupo.store", remote.location);
    }

    /** The limit "a" on an engine of its own. */
    Limiter limiter(String... attributes) {
        return start(Policies.limit("a", attributes)).limiter("a");
    }

    void stop() {
        remote.stopped.add(FakeRemote.NEAR);
    }

    void restart(Cupo cupo) {
        remote.stopped.clear();
        Threads.await("the store is back", () -> cupo.failingStores().isEmpty());
    }

    static long admitted(Limiter limiter, Facts facts, int calls) {
        return IntStream.range(0, calls)
                .filter(call -> limiter.acquire(facts).allowed())
                .count();
    }

    static long used(Limiter limiter, Facts facts) {
        return limiter.peek(facts).standings().get(0).used();
    }
}
