package dev.cupo.http.response;

import dev.cupo.http.Reply;
import java.io.IOException;

/**
 * Sends a reply whatever a framework writes. A kept response has been through the framework's filters and encoders
 * once, and must not be compressed or wrapped again.
 */
public final class Substitute extends ForwardingOutlet {
    private final Reply reply;

    public Substitute(Outlet next, Reply reply) {
        super(next);
        this.reply = reply;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {}

    @Override
    public void flush() {}

    @Override
    public void end(Ending ending) throws IOException {
        if (ending == Ending.COMPLETE) {
            replace(reply);
        }
        super.end(ending);
    }
}
