package dev.cupo.redis;

import dev.cupo.redis.RedisUrl.Login;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.ConnectException;
import java.net.InetAddress;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** The connection to one node, made again whenever it is lost. One thread at a time asks for it, and any may cut it. */
final class Link {
    private static final System.Logger LOG = System.getLogger("dev.cupo");

    private final HostAndPort node;
    private final Login login;
    private final @Nullable Tls tls;
    private volatile @Nullable SocketChannel channel;
    private @Nullable Connection connection;
    private boolean warned;

    Link(HostAndPort node, Login login, @Nullable Tls tls) {
        this.node = node;
        this.login = login;
        this.tls = tls;
    }

    /**
     * A connection that is ready for commands.
     *
     * @param rested whether the last one has been idle, so that Redis may have restarted or timed it out
     */
    Connection connection(boolean rested) throws IOException {
        Connection current = connection;
        if (current == null || !current.isOpen() || (rested && current.isStale())) {
            cut();
            try {
                current = connect();
                current.logIn(login);
                warnOfEviction(current.evictionPolicy());
            } catch (IOException | RuntimeException e) {
                cut();
                throw e;
            }
            connection = current;
        }
        return current;
    }

    private Connection connect() throws IOException {
        Queue<InetAddress> addresses = new ArrayDeque<>(List.of(InetAddress.getAllByName(node.getHost())));
        while (true) {
            SocketChannel opened = SocketChannel.open();
            channel = opened;
            try {
                return new Connection(opened, addresses.remove(), node, tls);
            } catch (ConnectException refused) {
                cut();
                if (addresses.isEmpty()) {
                    throw refused;
                }
            }
        }
    }

    private void warnOfEviction(@Nullable String policy) {
        if (policy != null && !policy.equals("noeviction") && !warned) {
            warned = true;
            LOG.log(
                    Level.WARNING,
                    "Redis at " + node + " has the maxmemory-policy " + policy
                            + ", so it drops counters when its memory is full, and their callers start afresh."
                            + " Set it to noeviction.");
        }
    }

    /** Closes the socket, which fails whatever waits on it. The next use makes a new connection. */
    void cut() {
        SocketChannel current = channel;
        try {
            if (current != null) {
                current.close();
            }
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "The connection to " + node + " did not close cleanly", e);
        }
    }
}
