package dev.cupo.redis;

import dev.cupo.redis.RedisUrl.Login;
import dev.cupo.store.StoreException;
import dev.cupo.store.spi.Background;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** A line to each node that takes the same login, opened when it is first needed. */
final class Lines implements AutoCloseable {
    private static final Duration DISUSE = Duration.ofMinutes(1);

    private final Map<HostAndPort, Line> lines = new ConcurrentHashMap<>();
    private final Login login;
    private final @Nullable Tls tls;
    private final Duration patience;
    private final Background background;
    private volatile boolean closed;

    Lines(Login login, @Nullable Tls tls, Duration patience, Background background) {
        this.login = login;
        this.tls = tls;
        this.patience = patience;
        this.background = background;
    }

    Line to(HostAndPort node) {
        Line line = lines.get(node);
        if (line == null) {
            line = lines.computeIfAbsent(node, this::open);
            if (closed) {
                close();
                throw StoreException.notRun("The store is closed", null);
            }
        }
        return line;
    }

    private Line open(HostAndPort node) {
        Line line = new Line(node, new Link(node, login, tls), patience, background);
        line.start();
        return line;
    }

    /** Closes the unused lines to all other nodes, which come and go with their addresses. */
    void retain(Collection<HostAndPort> nodes) {
        lines.forEach((node, line) -> {
            if (!nodes.contains(node) && line.hasBeenIdleFor(DISUSE.plus(patience))) {
                close(node, line);
            }
        });
    }

    private void close(HostAndPort node, Line line) {
        lines.remove(node, line);
        line.close();
    }

    @Override
    public void close() {
        closed = true;
        lines.forEach(this::close);
    }
}
