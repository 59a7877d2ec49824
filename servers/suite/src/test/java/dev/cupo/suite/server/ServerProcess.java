package dev.cupo.suite.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A running server and what it prints. */
final class ServerProcess implements AutoCloseable {

    static final String LOG = "console.log";

    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final Process process;
    private final Path log;

    ServerProcess(ProcessBuilder command, Path base) throws IOException {
        log = base.resolve(LOG);
        // For the test of MicroProfile Config; no other deployment has this limit.
        command.environment().put("CUPO_LIMIT_FROM_ENVIRONMENT_RATE", "3/minute");
        process = command.directory(base.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** A place in the log, for {@link #awaitLog}. */
    int mark() throws IOException {
        return Math.toIntExact(Files.size(log));
    }

    /** Waits until what the server printed after the mark holds the expression, and returns all of it. */
    String awaitLog(int mark, String expression) {
        return await("a line like " + expression + " in " + log)
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(100))
                .pollInSameThread()
                .until(() -> logAfter(mark), text -> holds(text, expression));
    }

    private String logAfter(int mark) throws IOException {
        requireLoopbackOnly();
        if (!process.isAlive()) {
            throw new IllegalStateException("The server has exited; see " + log);
        }
        return Files.readString(log, ISO_8859_1).substring(mark);
    }

    /** Kills a server that other machines could reach, and fails the run. */
    void requireLoopbackOnly() throws IOException {
        for (ProcessHandle member : family()) {
            for (InetSocketAddress listener : Listeners.of(Path.of("/proc", Long.toString(member.pid())))) {
                if (!listener.getAddress().isLoopbackAddress()) {
                    close();
                    throw new IllegalStateException("The server listened on " + listener + ", so it was killed");
                }
            }
        }
    }

    private List<ProcessHandle> family() {
        return Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .toList();
    }

    static boolean holds(String log, String expression) {
        return Pattern.compile(expression, Pattern.MULTILINE).matcher(log).find();
    }

    @Override
    public void close() {
        family().forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
