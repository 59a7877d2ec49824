package dev.cupo.servlet;

import dev.cupo.http.response.Head;
import dev.cupo.http.response.Outlet;
import dev.cupo.http.response.Outlet.Ending;
import dev.cupo.http.response.Sending;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sends a response's body through outlets, and ends them at the first thing that would end it for the client. */
final class TappedResponse extends HeadNotingResponse {
    private static final System.Logger LOG = System.getLogger("dev.cupo");

    private final Wire wire = new Wire(this);
    private final boolean toHead;
    private final AtomicBoolean ended = new AtomicBoolean();
    private Outlet outlet = wire;
    private @Nullable PrintWriter writer;
    private @Nullable ServletOutputStream stream;
    private long declaredLength = -1;
    private long written;
    private volatile boolean interrupted;
    private volatile boolean asynchronous;
    private volatile @Nullable Thread dispatchingThread;
    private volatile boolean completionIsDue;
    private volatile boolean timedOut;
    private volatile boolean troubled;
    private volatile boolean begunBeforeTrouble;

    /** It is telling the listeners of a broken connection. One that completes the response has not finished it. */
    private volatile @Nullable Thread reportingThread;

    TappedResponse(HttpServletResponse response, boolean toHead) {
        super(response);
        this.toHead = toHead;
    }

    void tap(UnaryOperator<Outlet> before) {
        forgetHeaders();
        outlet = before.apply(outlet);
    }

    @Override
    public ServletOutputStream getOutputStream() throws IOException {
        ServletOutputStream actual = wire.useStream();
        if (stream == null) {
            noteContentType();
            stream = new TappedStream(actual);
        }
        return stream;
    }

    @Override
    public PrintWriter getWriter() throws IOException {
        if (writer == null) {
            writer = new PrintWriter(new EagerWriter(new TappedStream(null), wire.useWriter()));
            noteContentType();
        }
        return writer;
    }

    private void write(byte[] bytes, int offset, int length) throws IOException {
        written += length;
        if (declaredLength > 0 && written >= declaredLength && !ended.get()) {
            wire.holdBack();
            outlet.write(bytes, offset, (int) Math.max(0, length - (written - declaredLength)));
            end(Ending.COMPLETE);
        } else {
            send(() -> outlet.write(bytes, offset, length));
        }
    }

    /** Undertow reports a broken connection from within the application's write, which then goes on. */
    private void send(Sending sending) throws IOException {
        boolean wasReporting = Thread.currentThread().equals(reportingThread);
        try {
            sending.run();
        } finally {
            if (!wasReporting && Thread.currentThread().equals(reportingThread)) {
                reportingThread = null;
            }
        }
    }

    @Override
    void declareLength(long length) {
        declaredLength = length;
        if (length > 0 && written >= length) {
            endQuietly(Ending.COMPLETE);
        }
    }

    @Override
    public void flushBuffer() throws IOException {
        int status = head().status();
        if (toHead || declaredLength == 0 || status == SC_NO_CONTENT || status == SC_NOT_MODIFIED) {
            end(Ending.COMPLETE);
        }
        send(outlet::flush);
    }

    @Override
    public void resetBuffer() {
        super.resetBuffer();
        discard();
    }

    @Override
    public void reset() {
        super.reset();
        discard();
        wire.forgetChoice();
        writer = null;
        stream = null;
    }

    private void discard() {
        written = 0;
        outlet.discard();
    }

    @Override
    public void sendError(int status) throws IOException {
        if (endsWithoutBody(() -> noteError(status, null))) {
            super.sendError(status);
        }
    }

    @Override
    public void sendError(int status, String message) throws IOException {
        if (endsWithoutBody(() -> noteError(status, message))) {
            super.sendError(status, message);
        }
    }

    @Override
    public void sendRedirect(String location) throws IOException {
        if (endsWithoutBody(() -> noteRedirect(location))) {
            super.sendRedirect(location);
        }
    }

    /** Returns whether the container is still to be told. */
    private boolean endsWithoutBody(Runnable note) throws IOException {
        if (!isCommitted()) {
            discard();
            note.run();
            end(Ending.COMPLETE);
        }
        return !wire.isReplaced();
    }

    private void end(Ending ending) throws IOException {
        if (!Thread.currentThread().equals(reportingThread) && ended.compareAndSet(false, true)) {
            if (!interrupted && written == 0) {
                catchUp();
            }
            boolean unanswered = troubled && !isRecovered();
            if ((timedOut && unanswered) || isFrameworksTimeout()) {
                outlet.givenUp();
            }
            outlet.end(unanswered ? Ending.FAILED : ending);
        }
    }

    /** Jakarta REST and Spring answer a timeout with a bare 503, and the former may tell no listener. */
    private boolean isFrameworksTimeout() {
        Head head = head();
        return asynchronous
                && head.status() == SC_SERVICE_UNAVAILABLE
                && !head.headers().containsKey("Retry-After");
    }

    /** Whether the application gave an answer of its own to the trouble, and did not leave that to the container. */
    private boolean isRecovered() {
        int status = head().status();
        return !begunBeforeTrouble && status != SC_INTERNAL_SERVER_ERROR && status == getStatus();
    }

    /** Ends the outlets, once, where there is nobody to tell that the client has gone. */
    void endQuietly(Ending ending) {
        try {
            end(ending);
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "The end of a response did not reach its client", e);
        }
    }

    void goesAsynchronous() {
        asynchronous = true;
        dispatchingThread = Thread.currentThread();
    }

    /** The application calls for the end. Within the dispatch that went asynchronous, that waits for its return. */
    void complete() {
        if (Thread.currentThread().equals(dispatchingThread)) {
            completionIsDue = true;
        } else {
            endQuietly(Ending.COMPLETE);
        }
    }

    void dispatchReturned() {
        dispatchingThread = null;
        if (completionIsDue) {
            endQuietly(Ending.COMPLETE);
        }
    }

    void timedOut() {
        timedOut = true;
        trouble();
    }

    /** An asynchronous request has timed out or failed. The application may yet answer it. */
    void trouble() {
        begunBeforeTrouble = isCommitted();
        troubled = true;
    }

    /** The connection of an asynchronous request has broken. */
    void interrupt() throws IOException {
        interrupted = true;
        reportingThread = Thread.currentThread();
        wire.breakOff();
        if (!ended.get()) {
            outlet.end(Ending.INTERRUPTED);
        }
    }

    /** The container has completed an asynchronous request. After an interruption, the application may write on. */
    void completed() {
        if (!interrupted) {
            endQuietly(Ending.COMPLETE);
        }
        reportingThread = null;
    }

    private final class TappedStream extends ServletOutputStream {
        /** Null under a writer. */
        private final @Nullable ServletOutputStream actual;

        TappedStream(@Nullable ServletOutputStream actual) {
            this.actual = actual;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            TappedResponse.this.write(bytes, offset, length);
        }

        @Override
        public void flush() throws IOException {
            flushBuffer();
        }

        @Override
        public void close() throws IOException {
            end(Ending.COMPLETE);
            wire.close();
        }

        @Override
        public boolean isReady() {
            return interrupted || actual == null || actual.isReady();
        }

        @Override
        public void setWriteListener(WriteListener listener) {
            if (actual != null) {
                actual.setWriteListener(listener);
            }
        }
    }
}
