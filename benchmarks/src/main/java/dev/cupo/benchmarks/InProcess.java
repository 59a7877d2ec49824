package dev.cupo.benchmarks;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The tables of decisions in one process, through the Java API. */
final class InProcess {
    private static final List<Integer> SIZES = List.of(1, 1000, 100_000);

    private static final String EXPIRING = "Bucket4j";
    private static final String KEEPING = "Bucket4j, no expiry";

    private InProcess() {}

    static void oneLimit(Table table) throws Exception {
        table.begin("One sliding limit, ns", "Cupo", EXPIRING, KEEPING, "Resilience4j", "Tomcat's counter", "Floor");
        for (int keys : SIZES) {
            Trial trial = sized(OneLimit.class, keys);
            table.row(
                    keys(keys),
                    trial.nanos("cupo"),
                    trial.nanos("bucket4j"),
                    trial.with("expiring", false).nanos("bucket4j"),
                    trial.nanos("resilience4j"),
                    trial.nanos("tomcat"),
                    trial.nanos("floor"));
        }
    }

    static void sixLimits(Table table) throws Exception {
        table.begin("Six limits, ns", "Cupo", EXPIRING, KEEPING);
        for (int keys : SIZES) {
            trio(table, keys(keys), sized(SixLimits.class, keys));
        }
    }

    /** With many keys no contender is steady until it has met them all, and been compiled again for known ones. */
    private static Trial sized(Class<?> benchmark, int keys) {
        Trial trial = Trial.of(benchmark).with("keys", keys);
        return keys > 1000 ? trial.lasting(Duration.ofMillis(1200)) : trial;
    }

    static void threads(Table table) throws Exception {
        table.begin("Two threads, ns", "Cupo", EXPIRING);
        for (int keys : List.of(1, 1000)) {
            pair(
                    table,
                    "One limit, " + keys(keys),
                    Trial.of(OneLimit.class).onThreads(2).with("keys", keys));
            pair(
                    table,
                    "Six limits, " + keys(keys),
                    Trial.of(SixLimits.class).onThreads(2).with("keys", keys));
            pair(
                    table,
                    "Refusing, " + keys(keys),
                    Trial.of(SpentKey.class).onThreads(2).with("keys", keys));
        }
    }

    static void features(Table table) throws Exception {
        table.begin("1,000 keys, ns", "Cupo", EXPIRING);
        Trial trial = Trial.of(OneLimit.class);
        pair(table.shorter(), "refusing", Trial.of(SpentKey.class));
        for (String feature : List.of("per second", "fixed", "anchored", "smooth", "monthly", "shadow")) {
            table.shorter().row(feature, trial.with("feature", feature).nanos("cupo"), trial.nanos("bucket4j"));
        }
        for (String feature : List.of("tiers", "floors", "slots")) {
            table.shorter().row(feature, trial.with("feature", feature).nanos("cupoInFull"), trial.nanos("bucket4j"));
        }
        table.shorter().row("new keys", trial.nanos("cupoNewKey"), trial.nanos("bucket4jNewKey"));
        table.begin("Metrics, ns", "Off", "On, the default");
        table.row(keys(1000), trial.with("feature", "no metrics").nanos("cupo"), trial.nanos("cupo"));
    }

    static void memory(Table table) throws Exception {
        table.begin("Bytes", "Cupo", EXPIRING, KEEPING);
        table.row(
                "Heap for a key with one hold",
                Footprint::cupo,
                () -> Footprint.bucket4j(true),
                () -> Footprint.bucket4j(false));
        Trial trial = Trial.of(OneLimit.class).with("keys", 1);
        table.shorter()
                .row(
                        "Garbage of a decision",
                        trial.garbage("cupo"),
                        trial.garbage("bucket4j"),
                        trial.with("expiring", false).garbage("bucket4j"));
    }

    private static void pair(Table table, String work, Trial trial) throws Exception {
        table.row(work, trial.nanos("cupo"), trial.nanos("bucket4j"));
    }

    private static void trio(Table table, String work, Trial trial) throws Exception {
        table.row(
                work,
                trial.nanos("cupo"),
                trial.nanos("bucket4j"),
                trial.with("expiring", false).nanos("bucket4j"));
    }

    static String keys(int count) {
        return String.format(Locale.ROOT, count == 1 ? "%d key" : "%,d keys", count);
    }
}
