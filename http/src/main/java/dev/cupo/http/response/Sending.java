package dev.cupo.http.response;

import java.io.IOException;

/** A write or a flush, which may find that the client has gone. */
@FunctionalInterface
public interface Sending {
    void run() throws IOException;
}
