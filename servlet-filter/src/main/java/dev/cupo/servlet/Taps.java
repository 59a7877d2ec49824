package dev.cupo.servlet;

import dev.cupo.http.response.Outlet.Ending;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tapped responses of one request, innermost first, and what the container has said of its asynchronous work. */
final class Taps {
    private volatile List<TappedResponse> responses = List.of();
    private volatile Ending ending = Ending.COMPLETE;

    void add(@Nullable TappedResponse response) {
        if (response != null && !responses.contains(response)) {
            List<TappedResponse> all = new ArrayList<>(responses);
            all.add(0, response);
            responses = all;
        }
    }

    /** The application has returned, with no asynchronous work to follow, or has thrown. */
    void end(boolean failed) {
        responses.forEach(response -> response.endQuietly(failed ? Ending.FAILED : Ending.COMPLETE));
    }

    void timedOut() {
        ending = Ending.FAILED;
    }

    void failed(@Nullable Throwable cause) throws IOException {
        ending = Ending.FAILED;
        if (cause instanceof IOException) {
            for (TappedResponse response : responses) {
                response.interrupt();
            }
        }
    }

    void completed() {
        responses.forEach(response -> response.completed(ending));
    }
}
