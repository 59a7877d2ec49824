package dev.cupo.examples.testkit;

import dev.cupo.client.ClientPolicy;
import dev.cupo.client.CupoHttpClient;
import dev.cupo.client.Outcome;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What came of pushing items through a deployment with cupo-client, whose waits advance the test clock.
 *
 * @param replies the last one for each item
 * @param retries the attempts beyond each item's first
 * @param took by the test clock
 */
public record Batch(List<Reply> replies, int retries, Duration took) {

    /** Posts each JSON body in turn, with the caller's headers. */
    public static Batch post(Deployment api, Client caller, String path, List<String> bodies, boolean pacing)
            throws IOException, InterruptedException {
        TestClock clock = api.clock();
        CupoHttpClient client = new CupoHttpClient(
                Client.HTTP,
                ClientPolicy.builder()
                        .pacing(pacing)
                        .clock(clock)
                        .sleeper(clock::advance)
                        .build());
        Instant start = clock.instant();
        List<Reply> replies = new ArrayList<>();
        int retries = 0;
        for (String body : bodies) {
            HttpRequest request = caller.request("POST", path, BodyPublishers.ofString(body));
            Outcome<HttpResponse<String>> outcome = client.send(request, BodyHandlers.ofString());
            replies.add(new Reply(outcome.response()));
            retries += outcome.attempts() - 1;
        }
        return new Batch(replies, retries, Duration.between(start, clock.instant()));
    }
}
