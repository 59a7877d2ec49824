package dev.cupo.http.idempotency;

import dev.cupo.http.Reply;
import dev.cupo.http.response.ForwardingOutlet;
import dev.cupo.http.response.Head;
import dev.cupo.http.response.Outlet;
import dev.cupo.http.response.Sending;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Copies a first response as it goes out, and ends its claim before the client can send a repeat. */
public final class Recorder extends ForwardingOutlet {
    private static final int SERVER_ERROR = 500;
    private static final byte[] NO_BODY = {};

    /** An endless stream must learn some time that nobody is listening. */
    private static final Duration LONGEST_WITHOUT_CLIENT = Duration.ofMinutes(5);

    /** They belong to one session, connection or moment. */
    private static final List<String> NEVER_KEPT = List.of(
            "Set-Cookie", "Set-Cookie2", "Date", "Connection", "Keep-Alive", "Content-Length", "Transfer-Encoding");

    private final Claim claim;
    private final List<String> ownHeaders;
    private final IntFunction<OptionalInt> counted;

    /** Null once the body is too large. */
    private @Nullable ByteArrayOutputStream body = new ByteArrayOutputStream();

    private @Nullable IOException hangUp;
    private long hungUpAt;
    private boolean mayBeWorking;

    /**
     * Records for a claim.
     *
     * @param ownHeaders those that Cupo writes anew on each response
     * @param counted for the HTTP status, what the response counts as; empty if it is Cupo's own refusal
     */
    public Recorder(Outlet next, Claim claim, List<String> ownHeaders, IntFunction<OptionalInt> counted) {
        super(next);
        this.claim = claim;
        this.ownHeaders = ownHeaders;
        this.counted = counted;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (body != null && length <= claim.rule().maxResponse - body.size()) {
            body.write(bytes, offset, length);
        } else {
            body = null;
        }
        send(() -> super.write(bytes, offset, length));
    }

    @Override
    public void flush() throws IOException {
        send(super::flush);
    }

    /** The application is not told that the client has gone, so that it writes the rest for the client's repeat. */
    private void send(Sending sending) throws IOException {
        if (hangUp == null) {
            try {
                sending.run();
            } catch (IOException e) {
                hangUp = e;
                hungUpAt = System.nanoTime();
            }
        }
        if (hangUp != null && (body == null || System.nanoTime() - hungUpAt > LONGEST_WITHOUT_CLIENT.toNanos())) {
            body = null;
            throw hangUp;
        }
    }

    @Override
    public void discard() {
        body = new ByteArrayOutputStream();
        super.discard();
    }

    @Override
    public void givenUp() {
        mayBeWorking = true;
        super.givenUp();
    }

    @Override
    public void end(Ending ending) throws IOException {
        if (ending == Ending.INTERRUPTED) {
            claim.abandon();
        } else if (ending == Ending.COMPLETE) {
            finish(head(), body == null ? null : body.toByteArray());
        } else if (isCommitted()) {
            finish(head(), null);
        } else {
            finish(new Head(SERVER_ERROR, Map.of(), ""), NO_BODY);
        }
        super.end(ending);
    }

    private void finish(Head head, byte @Nullable [] bytes) {
        OptionalInt status = counted.apply(head.status());
        boolean remembered = status.stream().anyMatch(claim.rule().remembers);
        if (status.isEmpty() || !(remembered || mayBeWorking)) {
            claim.free();
        } else if (!remembered || bytes == null) {
            claim.bindWithoutResponse();
        } else {
            Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            headers.putAll(head.headers());
            NEVER_KEPT.forEach(headers::remove);
            ownHeaders.forEach(headers::remove);
            claim.keep(new Reply(head.status(), headers, bytes, head.errorPage()));
        }
    }
}
