package dev.cupo.benchmarks;

import dev.cupo.benchmarks.Work.Contender;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** The tables of decisions in Redis: the time that each takes, and how much of Redis's CPU. */
final class OnRedis {
    private static final String[] CONTENDERS = {"Cupo", "Bucket4j", "Bucket4j, batching", "Redisson", "One bare INCR"};

    /** The first row gives the compiler its time. The others only have keys to create. */
    private static final Duration FIRST_WARM_UP = Duration.ofSeconds(5);

    private static final Duration WARM_UP = Duration.ofMillis(1500);

    private final Table table;
    private final LocalRedis redis;
    private final RedisPeers peers;

    /** For each row, the figures that Redis gave while the contenders were timed. */
    private final Map<String, List<Table.Measurement>> cpu = new LinkedHashMap<>();

    private OnRedis(Table table, LocalRedis redis, RedisPeers peers) {
        this.table = table;
        this.redis = redis;
        this.peers = peers;
    }

    static void measure(Table table) throws Exception {
        try (LocalRedis redis = new LocalRedis();
                RedisPeers peers = new RedisPeers(redis)) {
            new OnRedis(table, redis, peers).rows();
        }
    }

    private void rows() throws Exception {
        table.begin("Redis, ns", CONTENDERS);
        row("One limit, 16 threads, 10,000 keys", Work.ONE_LIMIT, Crowd.of(16, 10_000));
        row("Six limits, 16 threads, 10,000 keys", Work.SIX_LIMITS, Crowd.of(16, 10_000));
        row("One limit, 16 threads, 1 key", Work.ONE_LIMIT, Crowd.of(16, 1));
        row("Refusing, 16 threads, 1 key", Work.SPENT, Crowd.of(16, 1));
        row("One limit, 1 thread, 10,000 keys", Work.ONE_LIMIT, Crowd.of(1, 10_000));

        table.begin("Redis's own CPU time, ns", CONTENDERS);
        for (Map.Entry<String, List<Table.Measurement>> row : cpu.entrySet()) {
            table.row(row.getKey(), row.getValue().toArray(Table.Measurement[]::new));
        }
    }

    private void row(String title, Work work, Crowd crowd) throws Exception {
        redis.commands.flushall();
        try (Engine engine = new Engine(work.policy + "cupo.namespace = bench\ncupo.store = " + redis.url)) {
            List<Table.Measurement> times = new ArrayList<>();
            List<Table.Measurement> loads = new ArrayList<>();
            for (Contender contender : List.of(
                    work.cupo(engine),
                    peers.bucket4j(work),
                    peers.batchingBucket4j(work),
                    peers.redisson(work, crowd.callers()),
                    peers.increment())) {
                crowd.warm(contender, cpu.isEmpty() ? FIRST_WARM_UP : WARM_UP);
                Queue<Double> load = new ArrayDeque<>();
                loads.add(load::remove);
                times.add(() -> {
                    double before = redis.cpuNanos();
                    Crowd.Turn turn = crowd.measure(contender);
                    load.add((redis.cpuNanos() - before) / turn.decisions());
                    return turn.nanosEach();
                });
            }
            table.row(title, times.toArray(Table.Measurement[]::new));
            cpu.put(title, loads);
        }
    }
}
