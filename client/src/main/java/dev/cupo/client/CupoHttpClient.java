package dev.cupo.client;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/** Sends requests through an {@link HttpClient}, pacing and repeating them as a {@link ClientPolicy} says. */
public final class CupoHttpClient {
    private final HttpClient http;
    private final ClientPolicy policy;

    public CupoHttpClient(HttpClient http, ClientPolicy policy) {
        this.http = http;
        this.policy = policy;
    }

    /**
     * Sends a request until it has a final response, which is the only one that the handler sees. The request's
     * timeout applies to each attempt, and its body publisher is subscribed to once for each.
     *
     * @throws IOException if the last attempt got no response, or the final response's body could not be read
     */
    public <T> Outcome<HttpResponse<T>> send(HttpRequest request, BodyHandler<T> handler)
            throws IOException, InterruptedException {
        Call call = policy.newCall();
        return call.run(() -> {
            String key = call.sending(request.method(), request.uri(), headers(request.headers()), true);
            return http.send(key == null ? request : withKey(request, key), judged(call, handler));
        });
    }

    /** Runs {@link #send} on the executor, whose threads do the waiting. Cancelling the future ends the call. */
    public <T> CompletableFuture<Outcome<HttpResponse<T>>> sendAsync(
            HttpRequest request, BodyHandler<T> handler, Executor executor) {
        CompletableFuture<Outcome<HttpResponse<T>>> outcome = new CompletableFuture<>();
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            try {
                return outcome.complete(send(request, handler));
            } catch (Throwable e) {
                return outcome.completeExceptionally(e);
            }
        });
        var unused = outcome.whenComplete((result, failure) -> {
            if (outcome.isCancelled()) {
                task.cancel(true);
            }
        });
        executor.execute(task);
        return outcome;
    }

    private static <T> BodyHandler<T> judged(Call call, BodyHandler<T> handler) {
        return response -> {
            Function<byte[], BodySubscriber<T>> choice =
                    start -> call.accepts(response.statusCode(), headers(response.headers()), start)
                            ? handler.apply(response)
                            : BodySubscribers.replacing(null);
            return Answer.isError(response.statusCode())
                    ? new PeekingSubscriber<>(ErrorCodes.MAX_BYTES, choice)
                    : choice.apply(new byte[0]);
        };
    }

    private static HttpRequest withKey(HttpRequest request, String key) {
        return HttpRequest.newBuilder(request, (name, value) -> true)
                .setHeader(Call.IDEMPOTENCY_KEY, key)
                .build();
    }

    private static Headers headers(HttpHeaders headers) {
        return name -> {
            List<String> lines = headers.allValues(name);
            return lines.isEmpty() ? null : String.join(",", lines);
        };
    }
}
