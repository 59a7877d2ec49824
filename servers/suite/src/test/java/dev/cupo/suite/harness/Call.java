package dev.cupo.suite.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A request, which can be sent any number of times. */
public final class Call {

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final URI root;
    private final String method;
    private final String path;
    private final List<Map.Entry<String, String>> headers = new ArrayList<>();
    private BodyPublisher body = BodyPublishers.noBody();

    Call(URI root, String method, String path) {
        this.root = root;
        this.method = method;
        this.path = path;
    }

    public Call header(String name, String value) {
        headers.add(Map.entry(name, value));
        return this;
    }

    public Call body(String contentType, String text) {
        return body(contentType, text.getBytes(UTF_8));
    }

    public Call body(String contentType, byte[] bytes) {
        body = BodyPublishers.ofByteArray(bytes);
        return header("Content-Type", contentType);
    }

    /** A body with no {@code Content-Length}. */
    public Call chunkedBody(String contentType, String text) {
        body = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(text.getBytes(UTF_8)));
        return header("Content-Type", contentType);
    }

    public Reply send() {
        return start().join();
    }

    public CompletableFuture<Reply> start() {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(root + path.substring(1))).method(method, body);
        headers.forEach(header -> request.header(header.getKey(), header.getValue()));
        return HTTP.sendAsync(request.build(), BodyHandlers.ofByteArray())
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .thenApply(Reply::new);
    }

    /** The statuses of so many requests, one after another. */
    public List<Integer> statuses(int requests) {
        return Stream.generate(() -> send().status()).limit(requests).toList();
    }

    /** The replies to so many requests that race. */
    public List<Reply> race(int requests) {
        List<CompletableFuture<Reply>> started =
                Stream.generate(this::start).limit(requests).toList();
        return started.stream().map(CompletableFuture::join).toList();
    }

    /** Writes the path and headers to a socket as they stand, even those that no HTTP client would send. */
    public Connection open() {
        StringBuilder head = new StringBuilder("%s %s%s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n"
                .formatted(method, root.getPath(), path.substring(1), root.getAuthority()));
        headers.forEach(header -> head.append(header.getKey() + ": " + header.getValue() + "\r\n"));
        try {
            Socket socket = new Socket(root.getHost(), root.getPort());
            socket.setSoTimeout((int) PATIENCE.toMillis());
            socket.getOutputStream().write((head + "\r\n").getBytes(ISO_8859_1));
            return new Connection(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The status that {@link #open} gets. */
    public int rawStatus() {
        try (Connection connection = open()) {
            return connection.status();
        }
    }
}
