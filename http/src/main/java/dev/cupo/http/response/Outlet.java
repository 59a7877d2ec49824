package dev.cupo.http.response;

import dev.cupo.http.Reply;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where the application's response goes. The adapter's is the last; others stand before it, and see or change it. */
public interface Outlet {

    /** How a response ends. */
    enum Ending {
        COMPLETE,
        /** The application threw. */
        FAILED,
        /** The connection broke and the container has let go, but the application may still write, and end it again. */
        INTERRUPTED
    }

    Head head();

    @Nullable
    String contentType();

    boolean isCommitted();

    void write(byte[] bytes, int offset, int length) throws IOException;

    void flush() throws IOException;

    /** Forgets the body so far, none of which has been sent. */
    void discard();

    /** Sends this in the place of a response that is not committed, and drops whatever the application writes later. */
    void replace(Reply reply) throws IOException;

    /** The server has stopped waiting for a handler that may be working still. An ending follows. */
    default void givenUp() {}

    /** Called before the client can tell that the response is over. */
    void end(Ending ending) throws IOException;
}
