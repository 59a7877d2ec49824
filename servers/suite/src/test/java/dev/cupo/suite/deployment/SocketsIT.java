package dev.cupo.suite.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.deployment.socket.Socket;
import dev.cupo.suite.harness.ServerTestCase;
import dev.cupo.suite.harness.War;
import dev.cupo.suite.server.Server;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** A server's own WebSocket filter, which may come before Cupo's automatic one. */
class SocketsIT extends ServerTestCase {

    @Deployment(testable = false)
    static WebArchive war() {
        return War.named("sockets")
                .dependingOn("cupo-servlet-filter")
                .parameter("cupo.limit.sockets.rate", "2/minute")
                .parameter("cupo.limit.sockets.paths", "/socket")
                .build()
                .addClass(Socket.class);
    }

    @Test
    void aWebSocketHandshakeCountsByAddressOnce() {
        // The suite's Jetty and Open Liberty run without WebSocket.
        int accepted = Server.current().name().matches("TOMCAT.*|CXF|WILDFLY|PAYARA") ? 101 : 404;

        assertThat(List.of(handshake(), handshake(), handshake())).containsExactly(accepted, accepted, 429);
    }

    private int handshake() {
        return HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(
                        URI.create(client.root().toString().replace("http:", "ws:") + "socket"),
                        new WebSocket.Listener() {})
                .thenAccept(WebSocket::abort)
                .handle((none, failure) -> failure == null
                        ? 101
                        : ((WebSocketHandshakeException) failure.getCause())
                                .getResponse()
                                .statusCode())
                .join();
    }
}
