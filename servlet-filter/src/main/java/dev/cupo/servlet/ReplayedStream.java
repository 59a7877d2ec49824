package dev.cupo.servlet;

import dev.cupo.http.RefusedException;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A body in memory, for blocking and non-blocking readers. */
final class ReplayedStream extends ServletInputStream {
    private final ByteArrayInputStream bytes;
    private final @Nullable RefusedException withheld;
    private final ServletRequest request;

    /** A listener that has been told of the data and has left some unread. */
    private final AtomicReference<@Nullable ReadListener> waiting = new AtomicReference<>();

    ReplayedStream(byte[] body, @Nullable RefusedException withheld, ServletRequest request) {
        this.bytes = new ByteArrayInputStream(body);
        this.withheld = withheld;
        this.request = request;
    }

    @Override
    public int read() {
        return afterReading(bytes.read());
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        return afterReading(bytes.read(buffer, offset, length));
    }

    private int afterReading(int result) {
        if (withheld != null) {
            throw withheld;
        }
        if (waiting.get() != null && isFinished()) {
            request.getAsyncContext().start(this::announceEnd);
        }
        return result;
    }

    @Override
    public int available() {
        return bytes.available();
    }

    @Override
    public boolean isFinished() {
        return withheld == null && bytes.available() == 0;
    }

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public void setReadListener(ReadListener listener) {
        request.getAsyncContext().start(() -> {
            try {
                if (!isFinished()) {
                    listener.onDataAvailable();
                }
                waiting.set(listener);
                announceEnd();
            } catch (IOException | RuntimeException e) {
                listener.onError(e);
            }
        });
    }

    private void announceEnd() {
        ReadListener listener = isFinished() ? waiting.getAndSet(null) : null;
        if (listener != null) {
            try {
                listener.onAllDataRead();
            } catch (IOException | RuntimeException e) {
                listener.onError(e);
            }
        }
    }
}
