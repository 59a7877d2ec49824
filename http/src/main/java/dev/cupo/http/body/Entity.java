package dev.cupo.http.body;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A request's body, as one layer of the server has it. */
public interface Entity {
    /** Null if the application has begun to read it. */
    @Nullable
    InputStream open() throws IOException;

    /** The fewest bytes that a form can have had, if the container parsed it before Cupo could read it. */
    default long parsedLength() {
        return 0;
    }

    /** Cupo has read the body. The application is to get these bytes in its place. */
    void restore(byte[] bytes);
}
