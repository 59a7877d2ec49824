package dev.cupo.redis;

import dev.cupo.redis.Informants.Answer;
import dev.cupo.redis.Request.Command;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.JedisClusterCRC16;

/** The primaries of a Redis Cluster, by slot. */
final class Cluster implements Topology {
    private static final int SLOTS = 16384;

    /** What one node said. It is replaced whole. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
    private record Chart(@Nullable HostAndPort[] owners, Set<HostAndPort> primaries) {}

    private final List<HostAndPort> seeds;
    private final Informants informants;
    private volatile Chart chart = new Chart(new HostAndPort[SLOTS], Set.of());

    Cluster(List<HostAndPort> seeds, Lines lines) {
        this.seeds = seeds;
        this.informants =
                new Informants(lines, Command.of(Protocol.Command.CLUSTER, "SLOTS"), " knows no owner of any slot");
    }

    @Override
    public int slot(byte[] key) {
        return JedisClusterCRC16.getSlot(key);
    }

    @Override
    public @Nullable HostAndPort primary(int slot) {
        return chart.owners[slot];
    }

    @Override
    public Collection<HostAndPort> primaries() {
        return chart.primaries;
    }

    @Override
    public void learn(Deadline deadline) {
        Answer answer = informants.ask(
                Stream.concat(seeds.stream(), primaries().stream()).distinct().toList(), deadline);
        Chart learnt = new Chart(new HostAndPort[SLOTS], new LinkedHashSet<>());
        for (Object item : answer.reply()) {
            List<?> range = (List<?>) item;
            List<?> owner = (List<?>) range.get(2);
            HostAndPort primary =
                    resolve(new HostAndPort(Connection.text(owner.get(0)), number(owner.get(1))), answer.from());
            Arrays.fill(learnt.owners, number(range.get(0)), number(range.get(1)) + 1, primary);
            learnt.primaries.add(primary);
        }
        chart = learnt;
    }

    @Override
    public void distrust() {
        informants.pass();
    }

    /** A node that another names with no host is on the same host. */
    static HostAndPort resolve(HostAndPort named, HostAndPort by) {
        return named.getHost().isEmpty() ? new HostAndPort(by.getHost(), named.getPort()) : named;
    }

    private static int number(Object reply) {
        return ((Long) reply).intValue();
    }
}
