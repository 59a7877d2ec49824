package dev.cupo.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A server on loopback that records its requests and answers as the test says. */
final class TestServer implements AutoCloseable {
    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // Else HttpURLConnection repeats a POST by itself when the connection drops.
        System.setProperty("sun.net.http.retryPost", "false");
    }

    /** Closes the connection without a response. */
    static final Reply HANG_UP = Reply.of(0);

    record Request(String method, String path, String key, String credential, String body) {}

    record Reply(int status, Map<String, String> headers, String body) {
        static Reply of(int status) {
            return new Reply(status, Map.of(), "");
        }

        Reply header(String name, Object value) {
            Map<String, String> more = new HashMap<>(headers);
            more.put(name, value.toString());
            return new Reply(status, more, body);
        }

        Reply withBody(String text) {
            return new Reply(status, headers, text);
        }
    }

    final List<Request> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile Function<Request, Reply> application;

    TestServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    URI uri(String path) {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    void serve(Function<Request, Reply> application) {
        this.application = application;
    }

    /** Gives these replies in turn, and the last one from then on. */
    void reply(Reply... replies) {
        AtomicInteger next = new AtomicInteger();
        serve(request -> replies[Math.min(next.getAndIncrement(), replies.length - 1)]);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestHeaders().getFirst("Idempotency-Key"),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            Reply reply = application.apply(request);
            if (!reply.equals(HANG_UP)) {
                reply.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(reply.status(), reply.body().isEmpty() ? -1 : 0);
                if (!reply.body().isEmpty()) {
                    exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
                }
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
