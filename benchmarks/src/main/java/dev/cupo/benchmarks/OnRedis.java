package dev.cupo.benchmarks;

import dev.cupo.benchmarks.Work.Contender;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The tables of decisions in Redis: the time that each takes, and how much of Redis's CPU. */
final class OnRedis {
    private static final String[] CONTENDERS = {"Cupo", "Bucket4j", "Bucket4j, batching", "Redisson", "One bare INCR"};

    /** Added to the warm-up of the first row, for the compiler. */
    private static final Duration COMPILING = Duration.ofSeconds(4);

    private static final Duration WARM_UP = Duration.ofSeconds(1);

    /** A contender's turn, and the CPU time that Redis spent meanwhile. */
    private record Load(Crowd.Turn turn, double cpuNanos) {
        double nanosEach() {
            return cpuNanos / turn.decisions();
        }

        double microsPerSecond() {
            return 1e6 * cpuNanos / turn.nanos();
        }
    }

    /** For each contender, the load of each round. */
    private record Row(String title, List<List<Load>> loads) {}

    private final Table table;
    private final LocalRedis redis;
    private final RedisPeers peers;
    private Duration warmUp = WARM_UP.plus(COMPILING);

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
        Row one = time("One limit, 16 threads, 10,000 keys", Work.ONE_LIMIT, Crowd.of(16, 10_000));
        warmUp = WARM_UP;
        Row six = time("Six limits, 16 threads, 10,000 keys", Work.SIX_LIMITS, Crowd.of(16, 10_000));
        Row busy = time("One limit, 16 threads, 1 key", Work.ONE_LIMIT, Crowd.of(16, 1));
        Row flood = time("Refusing, 16 threads, 1 key", Work.SPENT, Crowd.of(16, 1));
        Row alone = time("One limit, 1 thread, 10,000 keys", Work.ONE_LIMIT, Crowd.of(1, 10_000));

        table.begin("Redis's CPU, ns for a decision", CONTENDERS);
        for (Row row : List.of(one, six, busy, alone)) {
            report(row, Load::nanosEach);
        }
        table.begin("Redis's CPU, microseconds in a second", CONTENDERS);
        report(flood, Load::microsPerSecond);
    }

    /** Prints another figure of the turns that were timed. */
    private void report(Row row, ToDoubleFunction<Load> figure) throws Exception {
        table.row(
                row.title(),
                row.loads().stream()
                        .map(List::iterator)
                        .<Table.Measurement>map(rounds -> () -> figure.applyAsDouble(rounds.next()))
                        .toArray(Table.Measurement[]::new));
    }

    private Row time(String title, Work work, Crowd crowd) throws Exception {
        redis.commands.flushall();
        try (Engine engine = new Engine(work.policy + "cupo.namespace = bench\ncupo.store = " + redis.url)) {
            List<Table.Measurement> times = new ArrayList<>();
            List<List<Load>> loads = new ArrayList<>();
            for (Contender contender : List.of(
                    work.cupo(engine),
                    peers.bucket4j(work),
                    peers.batchingBucket4j(work),
                    peers.redisson(work, crowd.callers()),
                    peers.increment())) {
                crowd.warm(contender, warmUp);
                List<Load> rounds = new ArrayList<>();
                loads.add(rounds);
                times.add(() -> {
                    double before = redis.cpuNanos();
                    Crowd.Turn turn = crowd.measure(contender);
                    rounds.add(new Load(turn, redis.cpuNanos() - before));
                    return turn.nanosEach();
                });
            }
            table.row(title, times.toArray(Table.Measurement[]::new));
            return new Row(title, loads);
        }
    }
}
