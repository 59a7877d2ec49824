package dev.cupo.suite.bodies.app;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** Reads a body with a listener, and writes it back with another. */
final class NonBlockingEcho implements ReadListener, WriteListener {

    private final AsyncContext async;
    private final ServletInputStream in;
    private final ServletOutputStream out;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private boolean written;

    private NonBlockingEcho(AsyncContext async) throws IOException {
        this.async = async;
        this.in = async.getRequest().getInputStream();
        this.out = async.getResponse().getOutputStream();
    }

    static void start(AsyncContext async) throws IOException {
        NonBlockingEcho echo = new NonBlockingEcho(async);
        echo.in.setReadListener(echo);
    }

    @Override
    public void onDataAvailable() throws IOException {
        byte[] buffer = new byte[7];
        while (!in.isFinished() && in.isReady()) {
            body.write(buffer, 0, Math.max(0, in.read(buffer)));
        }
    }

    @Override
    public void onAllDataRead() {
        out.setWriteListener(this);
    }

    @Override
    public void onWritePossible() throws IOException {
        if (!written && out.isReady()) {
            written = true;
            out.write(body.toByteArray());
        }
        if (out.isReady()) {
            async.complete();
        }
    }

    @Override
    public void onError(Throwable failure) {
        async.complete();
    }
}
