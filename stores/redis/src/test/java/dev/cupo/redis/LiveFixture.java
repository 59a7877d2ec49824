package dev.cupo.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Cupo;
import dev.cupo.Decision;
import dev.cupo.Facts;
import dev.cupo.Limiter;
import dev.cupo.Listener;
import dev.cupo.Standing;
import dev.cupo.testing.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Starts engines on the real script and the real clock, and keeps all that they log and tell their listeners. */
abstract class LiveFixture {
    static final Facts ANA = Facts.of("user", "ana", "company", "acme");
    static final String SHORT_TIMEOUT = "cupo.store.timeout=250ms\n";

    private static final Logger LOGGER = Logger.getLogger("dev.cupo");

    final String namespace = "test-" + UUID.randomUUID();
    final List<String> events = new CopyOnWriteArrayList<>();

    @SuppressWarnings("JdkObsolete") // Several threads log.
    final StringBuffer log = new StringBuffer();

    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    @BeforeEach
    void keepTheLog() {
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord record) {
                log.append(new SimpleFormatter().format(record));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {
                LOGGER.removeHandler(this);
                LOGGER.setLevel(null);
                LOGGER.setUseParentHandlers(true);
            }
        };
        LOGGER.addHandler(handler);
        LOGGER.setLevel(Level.ALL);
        LOGGER.setUseParentHandlers(false);
        resources.push(handler::close);
    }

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable resource : resources) {
            resource.close();
        }
    }

    <T extends AutoCloseable> T closing(T resource) {
        resources.push(resource);
        return resource;
    }

    /** The timeout is long unless a test is about it, so that a busy machine causes no outage. */
    Cupo.Builder builder(String url, String policy) {
        return Cupo.builder()
                .property("cupo.namespace", namespace)
                .property("cupo.store", url)
                .properties("cupo.store.timeout=10s\ncupo.facts=user, company")
                .properties(policy)
                .listener(new Listener() {
                    @Override
                    public void onStoreFailure(String store, Exception cause) {
                        events.add("failed");
                    }

                    @Override
                    public void onStoreRecovery(String store) {
                        events.add("recovered");
                    }
                });
    }

    Cupo start(String url, String policy) {
        return closing(builder(url, policy).build());
    }

    static boolean isChecked(Decision decision) {
        return decision.standings().stream().noneMatch(Standing::unchecked);
    }

    /** The usage that Redis has. */
    static long used(Limiter limiter, Facts facts) {
        Decision peek = limiter.peek(facts);
        assertThat(isChecked(peek)).as("Redis answered").isTrue();
        return peek.standings().get(0).used();
    }

    static void awaitRecovery(Cupo cupo) {
        Threads.await("the store is back", () -> cupo.failingStores().isEmpty());
    }
}
