package dev.cupo.client;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.client.LimitedApi.Style;
import dev.cupo.client.LimitedApi.Window;
import dev.cupo.client.TestServer.Reply;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(30)
class PacingTest {
    private final TestServer server = new TestServer();
    private final TestTime time = new TestTime();
    private CupoHttpClient client =
            new CupoHttpClient(CupoHttpClientTest.HTTP, time.policy().build());

    @AfterEach
    void stopServer() {
        server.close();
    }

    static Stream<Arguments> everyWindowAndStyle() {
        return Arrays.stream(Window.values())
                .flatMap(window -> Arrays.stream(Style.values()).map(style -> Arguments.of(window, style)));
    }

    @ParameterizedTest
    @MethodSource("everyWindowAndStyle")
    void threeTimesTheQuotaTakesTwoWindowsAndSeesNoRefusal(Window window, Style style) {
        LimitedApi api = serve(new LimitedApi(time, window, style).limit("/", 6));

        assertThat(send(1, nCopies(18, "/invoices"))).containsOnly(200);
        assertThat(api.refusals()).isZero();
        assertThat(time.elapsed()).isLessThan(Duration.ofSeconds(135));
    }

    @ParameterizedTest
    @MethodSource("everyWindowAndStyle")
    void moreThreadsThanTheQuotaSeeNoRefusal(Window window, Style style) {
        LimitedApi api = serve(new LimitedApi(time, window, style).limit("/", 6));

        assertThat(send(12, nCopies(18, "/invoices"))).containsOnly(200);
        assertThat(api.refusals()).isZero();
    }

    @Test
    void withoutPacingTheBatchIsRefusedAndStillCompletes() {
        client = new CupoHttpClient(
                CupoHttpClientTest.HTTP, time.policy().pacing(false).build());
        LimitedApi api = serve(new LimitedApi(time, Window.FIXED, Style.RATELIMIT).limit("/", 6));

        assertThat(send(1, nCopies(18, "/invoices"))).containsOnly(200);
        assertThat(api.refusals()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void routesThatShareABroadLimitSeeNoRefusal(Window window) {
        LimitedApi api = serve(
                new LimitedApi(time, window, Style.RATELIMIT).limit("/", 12).limit("/emit", 4));
        List<String> paths = new Random(7)
                .ints(60, 0, 4)
                .mapToObj(n -> n == 0 ? "/emit" : "/documents/" + n)
                .toList();

        assertThat(send(1, paths)).containsOnly(200);
        assertThat(api.refusals()).isZero();
    }

    @Test
    void aSpentLimitHoldsBackOnlyTheRoutesThatMayCountInIt() {
        LimitedApi api = serve(new LimitedApi(time, Window.SLIDING, Style.UNIX_RESET)
                .limit("/reads", 30)
                .limit("/writes", 2));

        send(1, List.of("/health", "/reads/1", "/writes", "/writes", "/reads/2", "/reads/3", "/health"));
        assertThat(time.sleeps).isEmpty();

        send(1, List.of("/writes"));
        assertThat(time.sleeps).hasSize(1);
        assertThat(api.refusals()).isZero();
    }

    @Test
    void aSpentMonthIsNotWaitedFor() {
        server.reply(
                Reply.of(200).header("RateLimit-Remaining", 0).header("RateLimit-Reset", 900_000),
                Reply.of(429).header("RateLimit-Remaining", 0));

        assertThat(send(1, nCopies(3, "/invoices"))).containsExactly(200, 429, 429);
        assertThat(time.sleeps).isEmpty();
    }

    @Test
    void aRefusalHoldsBackTheNextRequest() {
        client = new CupoHttpClient(
                CupoHttpClientTest.HTTP, time.policy().maxAttempts(1).build());
        server.reply(Reply.of(429).header("X-RateLimit-Remaining", 0).header("Retry-After", 17), Reply.of(200));

        assertThat(send(1, nCopies(2, "/invoices"))).containsExactly(429, 200);
        assertThat(time.sleeps).containsExactly(Duration.ofSeconds(17));
    }

    private LimitedApi serve(LimitedApi api) {
        server.serve(api);
        return api;
    }

    private List<Integer> send(int threads, List<String> paths) {
        ExecutorService executor = Executors.newFixedThreadPool(threads);
        try {
            var outcomes = paths.stream()
                    .map(path -> HttpRequest.newBuilder(server.uri(path))
                            .POST(BodyPublishers.noBody())
                            .build())
                    .map(request -> client.sendAsync(request, BodyHandlers.discarding(), executor))
                    .toList();
            return outcomes.stream()
                    .map(CompletableFuture::join)
                    .map(outcome -> outcome.response().statusCode())
                    .toList();
        } finally {
            executor.shutdownNow();
        }
    }
}
