package dev.cupo.examples.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cupo.examples.launcher.Launcher;
import dev.cupo.examples.testkit.Client;
import dev.cupo.redis.testing.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The WAR in a process of its own, as {@code bin/serve} runs it. */
final class SoakServer implements AutoCloseable {
    /**
     * What the process holds.
     *
     * @param heap bytes, after a full collection
     * @param kit those of them in instances of Cupo's own classes, but for the console's charts, which fill for ten minutes
     * @param threads all but Tomcat's pool, which follows the load
     * @param serving threads that are in a request
     */
    record Vitals(long heap, long kit, long threads, long pool, long serving) {
        @Override
        public String toString() {
            return "heap %,d KB (Cupo's objects %,d KB), %d threads and %d in Tomcat's pool"
                    .formatted(heap / 1024, kit / 1024, threads, pool);
        }
    }

    private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");

    final String name;
    final Client client;

    private final Process process;
    private final Path log;
    private volatile long killedAt = Long.MAX_VALUE;

    SoakServer(String name, String redis, Path policy) throws IOException {
        this.name = name;
        int port = RedisServer.freePort();
        client = Client.of(URI.create("http://127.0.0.1:" + port));
        log = policy.resolveSibling(name + ".log");
        process = new ProcessBuilder(
                        JDK.resolve("java").toString(),
                        "-Xmx128m",
                        "-XX:+UseSerialGC",
                        "-XX:MarkSweepDeadRatio=0",
                        "-XX:TieredStopAtLevel=1",
                        "-DREDIS_URL=" + redis,
                        "-DIDEMPOTENCY_URL=" + redis,
                        "-Dcupo.config=file:" + policy,
                        "-cp",
                        "../launcher/target/classes:../launcher/target/dependency/*",
                        Launcher.class.getName(),
                        ".",
                        Integer.toString(port))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        Replies.await(name + " serves; see " + log, Duration.ofMinutes(2), this::serves);
    }

    private boolean serves() {
        if (!process.isAlive()) {
            throw new AssertionError(name + " did not start; see " + log);
        }
        try {
            return Files.readString(log).contains("is serving at");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean wasKilledBy(long time) {
        return killedAt <= time;
    }

    Vitals vitals() throws IOException {
        // A line of the histogram is a rank, instances, bytes and a class.
        List<String[]> classes = jcmd("GC.class_histogram")
                .lines()
                .map(line -> line.strip().split(" +", -1))
                .filter(words -> words.length > 3 && words[0].endsWith(":"))
                .toList();
        List<String> stacks = Stream.of(jcmd("Thread.print").split("\n\n", -1))
                .filter(stack -> stack.contains("java.lang.Thread.State"))
                .toList();
        List<String> pool = stacks.stream()
                .filter(stack -> stack.matches("(?s)\"http-nio[^\"]*-exec-.*"))
                .toList();
        return new Vitals(
                bytes(classes.stream()),
                bytes(classes.stream()
                        .filter(words -> words[3].matches("dev\\.cupo\\.(?!examples|admin.api.History).*"))),
                stacks.size() - pool.size(),
                pool.size(),
                pool.stream().filter(stack -> stack.contains("at dev.cupo.")).count());
    }

    private static long bytes(Stream<String[]> classes) {
        return classes.mapToLong(words -> Long.parseLong(words[2])).sum();
    }

    private String jcmd(String command) throws IOException {
        Process jcmd = new ProcessBuilder(JDK.resolve("jcmd").toString(), Long.toString(process.pid()), command)
                .redirectErrorStream(true)
                .start();
        String output = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
        if (jcmd.onExit().join().exitValue() != 0) {
            throw new IOException("jcmd " + command + " failed: " + output);
        }
        return output;
    }

    /** Ends the process as kill -9 does. */
    @Override
    public void close() {
        killedAt = Math.min(killedAt, System.currentTimeMillis());
        process.destroyForcibly().onExit().join();
    }

    @Override
    public String toString() {
        return name;
    }
}
