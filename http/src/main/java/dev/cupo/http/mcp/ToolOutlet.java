package dev.cupo.http.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.http.Reply;
import dev.cupo.http.body.HeaderValue;
import dev.cupo.http.response.ForwardingOutlet;
import dev.cupo.http.response.Outlet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Watches the answer to a tool call, as JSON or as a stream of events. An MCP server catches what a tool throws and
 * reports it in its own words, so once {@code require} has refused, each message is held until it is whole, and one
 * that reports a failure gives way to the refusal.
 */
public final class ToolOutlet extends ForwardingOutlet {
    /** A longer message is no report of an exception. */
    private static final int MOST_HELD = 256 * 1024;

    private static final String DATA = "data:";

    /** The request whose answer this is. */
    public interface Call {
        /** Whether a limit has refused the tool. */
        boolean isRefused();

        /** The tool is done, with an outcome that counts as this status. */
        void answered(int status);

        /** The tool is done, and the client is to get the refusal, which this returns. */
        Reply refused();
    }

    private final Call call;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private final ByteArrayOutputStream ready = new ByteArrayOutputStream();
    private ResultScanner message = new ResultScanner();
    private @Nullable Boolean eventStream;
    private boolean messagePartlySent;
    private int column;
    private boolean inData = true;
    private boolean answered;
    private boolean substituted;

    public ToolOutlet(Outlet next, Call call) {
        super(next);
        this.call = call;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int end = offset + length;
        int start = offset;
        while (start < end && !answered) {
            start = isEventStream() ? takeLine(bytes, start, end) : take(bytes, start, start, end);
        }
        if (!substituted) {
            ready.write(bytes, start, end - start);
        }
        sendReady();
    }

    private boolean isEventStream() {
        if (eventStream == null) {
            eventStream = HeaderValue.parse(contentType()).value().equals("text/event-stream");
        }
        return eventStream;
    }

    /** Takes bytes up to the end of a line, of which only a data field's value belongs to the message. */
    private int takeLine(byte[] bytes, int start, int end) throws IOException {
        int at = start;
        int value = end;
        for (; at < end && bytes[at] != '\n'; at++) {
            if (column >= DATA.length()) {
                value = inData ? Math.min(value, at) : value;
            } else if (bytes[at] != '\r') {
                inData &= bytes[at] == DATA.charAt(column++);
            }
        }
        int next = Math.min(at + 1, end);
        take(bytes, start, Math.min(value, next), next);
        if (at < end) {
            if (column == 0) {
                release();
                beginMessage();
            }
            column = 0;
            inData = true;
        }
        return next;
    }

    /** Takes bytes, of which those from {@code json} on are part of a message. */
    private int take(byte[] bytes, int start, int json, int end) throws IOException {
        held.write(bytes, start, end - start);
        int status = json < end ? message.feed(bytes, json, end) : ResultScanner.NONE;
        boolean refused = !messagePartlySent && call.isRefused();
        if (status > ResultScanner.SUCCESS && refused) {
            substitute();
        } else if (status != ResultScanner.NONE) {
            answered = true;
            call.answered(status);
            release();
        } else if (!refused || held.size() > MOST_HELD) {
            messagePartlySent |= json < end;
            release();
        }
        return end;
    }

    private void beginMessage() {
        message = new ResultScanner();
        messagePartlySent = false;
    }

    private void release() throws IOException {
        held.writeTo(ready);
        held.reset();
    }

    /** In one write, which is all that a non-blocking response allows. */
    private void sendReady() throws IOException {
        byte[] bytes = ready.toByteArray();
        ready.reset();
        if (bytes.length > 0) {
            super.write(bytes, 0, bytes.length);
        }
    }

    private void substitute() throws IOException {
        answered = true;
        substituted = true;
        held.reset();
        Reply refusal = call.refused();
        if (!isCommitted()) {
            ready.reset();
            replace(refusal);
        } else if (isEventStream()) {
            ready.write((DATA + " " + new String(refusal.body(), UTF_8) + "\n\n").getBytes(UTF_8));
        } else {
            ready.write(refusal.body());
        }
    }

    @Override
    public void flush() throws IOException {
        if (held.size() == 0) {
            super.flush();
        }
    }

    @Override
    public void discard() {
        held.reset();
        beginMessage();
        eventStream = null;
        column = 0;
        inData = true;
        super.discard();
    }

    @Override
    public void end(Ending ending) throws IOException {
        if (!answered && ending != Ending.INTERRUPTED) {
            if (call.isRefused() && !(messagePartlySent && isCommitted())) {
                substitute();
            }
            release();
            sendReady();
        }
        super.end(ending);
    }
}
