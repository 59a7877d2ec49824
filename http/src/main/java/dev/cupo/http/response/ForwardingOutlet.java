package dev.cupo.http.response;

import dev.cupo.http.Reply;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Passes everything on to the next outlet. */
public abstract class ForwardingOutlet implements Outlet {
    private final Outlet next;

    protected ForwardingOutlet(Outlet next) {
        this.next = next;
    }

    @Override
    public Head head() {
        return next.head();
    }

    @Override
    public @Nullable String contentType() {
        return next.contentType();
    }

    @Override
    public boolean isCommitted() {
        return next.isCommitted();
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        next.write(bytes, offset, length);
    }

    @Override
    public void flush() throws IOException {
        next.flush();
    }

    @Override
    public void discard() {
        next.discard();
    }

    @Override
    public void replace(Reply reply) throws IOException {
        next.replace(reply);
    }

    @Override
    public void givenUp() {
        next.givenUp();
    }

    @Override
    public void end(Ending ending) throws IOException {
        next.end(ending);
    }
}
