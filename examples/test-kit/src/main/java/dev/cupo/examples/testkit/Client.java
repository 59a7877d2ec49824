package dev.cupo.examples.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Calls a deployment with a fixed set of headers. Immutable, so one can stand for each caller, on any thread. */
public final class Client {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final Supplier<URI> server;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Client(Supplier<URI> server, Map<String, String> headers) {
        this.server = server;
        this.headers.putAll(headers);
    }

    /** A client of a server that is no {@link Deployment}. */
    public static Client of(URI server) {
        return new Client(() -> server, Map.of());
    }

    /** A client that also sends this header, in place of any of that name. */
    public Client header(String name, String value) {
        Client client = new Client(server, headers);
        client.headers.put(name, value);
        return client;
    }

    /** A client that authenticates with this token. */
    public Client bearer(String token) {
        return header("Authorization", "Bearer " + token);
    }

    public Reply get(String path) {
        return send("GET", path, BodyPublishers.noBody());
    }

    public Reply delete(String path) {
        return send("DELETE", path, BodyPublishers.noBody());
    }

    public Reply post(String path) {
        return send("POST", path, BodyPublishers.noBody());
    }

    public Reply post(String path, String json) {
        return send("POST", path, BodyPublishers.ofString(json));
    }

    public Reply put(String path, String json) {
        return send("PUT", path, BodyPublishers.ofString(json));
    }

    public Reply patch(String path, String json) {
        return send("PATCH", path, BodyPublishers.ofString(json));
    }

    /** Sends any request. The path goes as written; a body is JSON unless this client has a {@code Content-Type}. */
    public Reply send(String method, String path, BodyPublisher body) {
        try {
            return new Reply(HTTP.send(request(method, path, body), BodyHandlers.ofString()));
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + path, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(method + " " + path + " was interrupted", e);
        }
    }

    HttpRequest request(String method, String path, BodyPublisher body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server.get() + path))
                .method(method, body)
                .timeout(TIMEOUT);
        if (body.contentLength() != 0) {
            request.header("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        return request.build();
    }
}
