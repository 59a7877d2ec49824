package dev.cupo.http.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.http.Components;
import dev.cupo.http.Reply;
import dev.cupo.http.response.Head;
import dev.cupo.http.response.Outlet;
import dev.cupo.http.response.Outlet.Ending;
import dev.cupo.policy.Host;
import dev.cupo.policy.Policy;
import dev.cupo.policy.Settings;
import dev.cupo.policy.Sources;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Records;
import dev.cupo.testing.TestClock;
import dev.cupo.testing.Threads;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What each way of ending leaves in the store. */
class RecorderTest {
    private final OneRecord store = new OneRecord();
    private final Client client = new Client();
    private Claim claim;
    private Recorder recorder;

    @BeforeEach
    void claimTheKey() {
        Settings settings = new Sources(path -> null, path -> null)
                .add(Map.of("cupo.rule.remember", "all", "cupo.rule.lease", "1s"))
                .read();
        Components none = new Components() {
            @Override
            public <T> T named(String className, Class<T> type) {
                throw new AssertionError(className);
            }
        };
        IdempotencyRule rule =
                new IdempotencyRule("a", "cupo.rule.", settings, Policy.read(settings, Host.PLAIN), none);
        claim = new Claim(rule, "key", "fingerprint", store, new HashMap<>(), new TestClock());
        claim.take();
        recorder = new Recorder(client, claim, List.of("X-RateLimit-Limit"), OptionalInt::of);
    }

    private void write(String text) throws IOException {
        recorder.write(text.getBytes(UTF_8), 0, text.length());
    }

    private Reply kept() {
        return ((KeyRecord.Kept) store.record()).response();
    }

    private void tendUntilBound() {
        Threads.await("the key is bound", () -> {
            claim.tend();
            return store.record() instanceof KeyRecord.NotKept;
        });
    }

    @Test
    void whatWasDiscardedAndTheHeadersOfTheMomentAreNotKept() throws IOException {
        write("draft");
        recorder.discard();
        write("final");
        recorder.end(Ending.COMPLETE);
        assertThat(kept().body()).asString(UTF_8).isEqualTo("final");
        assertThat(kept().headers()).containsOnlyKeys("Location");
    }

    @Test
    void anExceptionBeforeAnythingWasSentIsKeptAsAnError() throws IOException {
        write("half");
        recorder.end(Ending.FAILED);
        assertThat(kept().status()).isEqualTo(500);
        assertThat(kept().body()).isEmpty();
    }

    @Test
    void halfAResponseBindsTheKeyAndIsNeverReplayed() throws IOException {
        write("half");
        recorder.flush();
        recorder.end(Ending.FAILED);
        assertThat(store.record()).isInstanceOf(KeyRecord.NotKept.class);
    }

    @Test
    void aRequestThatTheContainerLetGoBindsTheKeyAfterALeaseAndCanStillAnswer() throws IOException {
        recorder.end(Ending.INTERRUPTED);
        assertThat(store.record()).isInstanceOf(KeyRecord.Running.class);
        tendUntilBound();
        recorder.end(Ending.COMPLETE);
        assertThat(kept().status()).isEqualTo(201);
    }

    @Test
    void aStoreTooFullForTheResponseStillBindsTheKey() throws IOException {
        write("x".repeat(OneRecord.ROOM));
        recorder.end(Ending.COMPLETE);
        assertThat(store.record()).isInstanceOf(KeyRecord.Running.class);
        tendUntilBound();
    }

    private static final class OneRecord implements Records {
        static final int ROOM = 1000;

        private byte[] stored;

        KeyRecord record() {
            return KeyRecord.decode(stored);
        }

        @Override
        public byte[] get(String key, long now) {
            return stored;
        }

        @Override
        public boolean replace(String key, byte[] expected, byte[] value, long lifetime, long now) {
            if (value != null && value.length > ROOM) {
                throw StoreException.notRun("The store is full", null);
            }
            boolean matches = Arrays.equals(stored, expected);
            stored = matches ? value : stored;
            return matches;
        }
    }

    private static final class Client implements Outlet {
        private boolean committed;

        @Override
        public Head head() {
            List<String> line = List.of("1");
            return new Head(201, Map.of("Location", line, "set-cookie", line, "X-RateLimit-Limit", line), null);
        }

        @Override
        public String contentType() {
            return null;
        }

        @Override
        public boolean isCommitted() {
            return committed;
        }

        @Override
        public void flush() {
            committed = true;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {}

        @Override
        public void discard() {}

        @Override
        public void replace(Reply reply) {}

        @Override
        public void end(Ending ending) {}
    }
}
