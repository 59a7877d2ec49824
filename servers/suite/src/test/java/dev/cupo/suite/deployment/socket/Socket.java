package dev.cupo.suite.deployment.socket;

import jakarta.websocket.OnMessage;
import jakarta.websocket.server.ServerEndpoint;

/** Echoes, on the servers that have WebSocket. */
@ServerEndpoint("/socket")
public class Socket {
    @OnMessage
    public String echo(String message) {
        return message;
    }
}
