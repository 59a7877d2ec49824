package dev.cupo.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import dev.cupo.client.TestServer.Reply;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CupoHttpClientTest extends ClientContract {
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final CupoHttpClient client = new CupoHttpClient(HTTP, time.policy().build());
    private final HttpRequest get = HttpRequest.newBuilder(server.uri("/")).build();

    @Override
    Result send(ClientPolicy policy, String method, Map<String, String> headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.uri("/"))
                .method(method, method.equals("GET") ? BodyPublishers.noBody() : BodyPublishers.ofString("payload"));
        headers.forEach(request::header);
        var outcome = new CupoHttpClient(HTTP, policy).send(request.build(), BodyHandlers.ofString());
        return new Result(outcome.response().statusCode(), outcome.response().body(), outcome);
    }

    @Test
    void theHandlerSeesOnlyTheFinalResponse() throws Exception {
        server.reply(Reply.of(500).withBody("broken"), OK);
        List<Integer> seen = new ArrayList<>();

        client.send(get, response -> {
            seen.add(response.statusCode());
            return BodyHandlers.discarding().apply(response);
        });

        assertThat(seen).containsExactly(200);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10, 1_000_000})
    void anErrorReachesStreamingHandlersWhole(int padding, @TempDir Path folder) throws Exception {
        String body = padding == 0 ? "" : "{\"error\":\"gone\"}" + " ".repeat(padding);
        server.reply(Reply.of(410).withBody(body));

        var streamed = client.send(get, BodyHandlers.ofInputStream());

        assertThat(streamed.errorCode().orElse("")).isEqualTo(padding == 0 ? "" : "gone");
        try (InputStream in = streamed.response().body()) {
            assertThat(in.readAllBytes()).isEqualTo(body.getBytes(UTF_8));
        }
        assertThat(client.send(get, BodyHandlers.ofFile(folder.resolve("body")))
                        .response()
                        .body())
                .hasSize(body.length());
        assertThat(client.send(get, BodyHandlers.ofLines())
                        .response()
                        .body()
                        .mapToInt(String::length)
                        .sum())
                .isEqualTo(body.length());
    }

    @Test
    void aFailureOfTheHandlerIsNotRetried(@TempDir Path folder) {
        server.reply(OK, Reply.of(404).withBody("none"));
        Path unwritable = folder.resolve("missing").resolve("body");

        assertThatException().isThrownBy(() -> client.send(get, BodyHandlers.ofFile(unwritable)));
        assertThatException().isThrownBy(() -> client.send(get, BodyHandlers.ofFile(unwritable)));
        assertThat(server.requests).hasSize(2);
    }

    @Test
    void anAsynchronousCallRetriesToo() throws Exception {
        server.reply(Reply.of(502), OK);

        assertThat(client.sendAsync(get, BodyHandlers.ofString(), Runnable::run)
                        .get()
                        .attempts())
                .isEqualTo(2);
    }

    @Test
    void cancellingAnAsynchronousCallEndsItsWait() throws Exception {
        server.reply(Reply.of(502), OK);
        CountDownLatch sleeping = new CountDownLatch(1);
        ClientPolicy policy = time.policy()
                .sleeper(duration -> {
                    sleeping.countDown();
                    new CountDownLatch(1).await();
                })
                .build();
        ExecutorService executor = Executors.newSingleThreadExecutor();
        var outcome = new CupoHttpClient(HTTP, policy).sendAsync(get, BodyHandlers.ofString(), executor);
        sleeping.await();

        outcome.cancel(true);

        executor.shutdown();
        assertThat(executor.awaitTermination(20, TimeUnit.SECONDS)).isTrue();
        assertThat(server.requests).hasSize(1);
    }
}
