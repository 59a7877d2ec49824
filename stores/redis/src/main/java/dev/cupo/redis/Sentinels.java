package dev.cupo.redis;

import dev.cupo.redis.Request.Command;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;

/** One primary, wherever the Sentinels say that it is. */
final class Sentinels implements Topology {
    private final List<HostAndPort> sentinels;
    private final Lines lines;
    private final Informants informants;
    private volatile @Nullable HostAndPort primary;

    Sentinels(RedisUrl url, Lines lines) {
        this.sentinels = url.hosts();
        this.lines = lines;
        this.informants = new Informants(
                lines,
                Command.of(Protocol.Command.SENTINEL, "GET-MASTER-ADDR-BY-NAME", url.primaryName()),
                " knows no primary named " + url.primaryName());
    }

    @Override
    public @Nullable HostAndPort primary(int slot) {
        return primary;
    }

    @Override
    public void learn(Deadline deadline) {
        List<?> address = informants.ask(sentinels, deadline).reply();
        primary = new HostAndPort(Connection.text(address.get(0)), Integer.parseInt(Connection.text(address.get(1))));
    }

    @Override
    public void distrust() {
        informants.pass();
    }

    @Override
    public void close() {
        lines.close();
    }
}
