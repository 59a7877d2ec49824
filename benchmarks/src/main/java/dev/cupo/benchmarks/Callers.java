package dev.cupo.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.ThreadParams;

/** The keys that a benchmark thread presents, in an order that no prefetcher can guess. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class Callers {
    /** One caller of an API with keys, companies and portfolios of companies. */
    record Caller(String key, String company, String portfolio) {}

    @Param("1000")
    public int keys;

    private Caller[] callers;
    private int next;
    private long strangers;

    @Setup
    public void shuffle(ThreadParams thread) {
        List<Caller> all = new ArrayList<>(
                IntStream.range(0, keys).mapToObj(Callers::caller).toList());
        Collections.shuffle(all, new Random(thread.getThreadIndex()));
        callers = all.toArray(Caller[]::new);
    }

    /** Interned, so that each contender and each thread has the same strings, with their hashes known. */
    static Caller caller(int number) {
        return new Caller(
                ("key-" + number).intern(), ("company-" + number / 2).intern(), ("portfolio-" + number / 4).intern());
    }

    /** A key that has not been seen before, as in a flood. */
    String stranger() {
        return "stranger-" + strangers++;
    }

    Caller next() {
        next = next + 1 == callers.length ? 0 : next + 1;
        return callers[next];
    }
}
