package dev.cupo.redis.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** A loopback port in front of a test's own Redis, with the faults of a network. */
public final class Proxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicBoolean losesAReport = new AtomicBoolean();
    private volatile RedisServer target;

    public Proxy(RedisServer target) throws IOException {
        this.target = target;
        run(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String url() {
        return "redis://127.0.0.1:" + port();
    }

    /** Sends new connections here, as a change in DNS does. */
    public void leadTo(RedisServer other) {
        target = other;
    }

    /** From now on accepts, and neither reads nor answers. The connections that this catches never come back. */
    public void fallSilent() {
        target = null;
    }

    /** Drops the connection in the place of the script's next reply. */
    public void loseAReport() {
        losesAReport.set(true);
    }

    private void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            sockets.add(client);
            RedisServer redis = target;
            if (redis != null) {
                Socket server = new Socket(InetAddress.getLoopbackAddress(), redis.port());
                sockets.add(server);
                run(() -> copy(client, server, false));
                run(() -> copy(server, client, true));
            }
        }
    }

    private void copy(Socket from, Socket to, boolean replies) throws IOException {
        to.setTcpNoDelay(true);
        byte[] buffer = new byte[65536];
        for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
            if (target == null) {
                return;
            }
            boolean report = replies && new String(buffer, 0, length, StandardCharsets.ISO_8859_1).contains("*3\r\n:");
            if (report && losesAReport.getAndSet(false)) {
                break;
            }
            to.getOutputStream().write(buffer, 0, length);
        }
        to.close();
    }

    private interface Work {
        void run() throws IOException;
    }

    private void run(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException e) {
                // A closed socket is how each of these threads ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
