package dev.cupo.servlet;

import dev.cupo.http.response.Outlet.Ending;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tapped responses of one request, innermost first. */
final class Taps {
    private volatile List<TappedResponse> responses = List.of();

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

    /** A dispatch has returned with the request in asynchronous mode. */
    void dispatchReturned() {
        responses.forEach(TappedResponse::dispatchReturned);
    }

    void timedOut() {
        responses.forEach(TappedResponse::timedOut);
    }

    void failed(@Nullable Throwable cause) throws IOException {
        for (TappedResponse response : responses) {
            if (cause instanceof IOException) {
                response.interrupt();
            } else {
                response.trouble();
            }
        }
    }

    void completed() {
        responses.forEach(TappedResponse::completed);
    }
}
