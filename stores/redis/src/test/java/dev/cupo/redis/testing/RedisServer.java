package dev.cupo.redis.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.RedisInputStream;
import redis.clients.jedis.util.RedisOutputStream;

/**
 * A Redis or Valkey process on a free loopback port, which keeps nothing on disk. Settings are lines of redis.conf.
 *
 * <pre>{@code
 * try (RedisServer redis = RedisServer.start()) {
 *     properties.put("cupo.store", redis.url());
 * }
 * }</pre>
 */
public final class RedisServer implements AutoCloseable {
    /** The name by which {@link #sentinelOf} knows its primary. */
    public static final String PRIMARY = "shop";

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final int port = freePort();
    private final Path folder;
    private final List<String> command;
    private final Thread onExit = new Thread(this::remove);
    private volatile Process process;
    private String password;

    private RedisServer(String program, List<String> settings, String... flags) {
        Path executable = find(program);
        List<String> lines = new ArrayList<>(List.of("bind 127.0.0.1", "port " + port, "save \"\""));
        lines.addAll(settings);
        try {
            folder = Files.createTempDirectory("cupo-redis");
            Path configuration = Files.write(folder.resolve("redis.conf"), lines);
            command = Stream.concat(Stream.of(executable.toString(), configuration.toString()), Stream.of(flags))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(onExit);
        restart();
    }

    public static RedisServer start(String... settings) {
        return new RedisServer("redis", List.of(settings));
    }

    public static RedisServer valkey(String... settings) {
        return new RedisServer("valkey", List.of(settings));
    }

    public static RedisServer sentinel(String... settings) {
        return new RedisServer("redis", List.of(settings), "--sentinel");
    }

    /** A Sentinel that names this loopback port as the primary. */
    public static RedisServer sentinelOf(int port) {
        return sentinel("sentinel monitor " + PRIMARY + " 127.0.0.1 " + port + " 1");
    }

    /** Looks on the PATH, and then where bin/install-redis puts it. */
    private static Path find(String program) {
        String cache = Objects.requireNonNullElse(
                System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache");
        String missing = program + "-server is missing. bin/install-redis installs it.";
        return Stream.concat(
                        Stream.of(System.getenv("PATH").split(File.pathSeparator)),
                        Stream.of(cache + "/cupo/" + program + "/bin"))
                .map(folder -> Path.of(folder, program + "-server"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> {
                    if (Boolean.parseBoolean(System.getenv("CI"))) {
                        throw new IllegalStateException(missing);
                    }
                    return Assumptions.abort(missing);
                });
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return port;
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    public String url() {
        return "redis://" + address();
    }

    public String sentinelUrl() {
        return "redis-sentinel://" + address() + "/" + PRIMARY;
    }

    /** Requires this password of the default user from now on. */
    public RedisServer protect(String newPassword) {
        call("CONFIG", "SET", "requirepass", newPassword);
        password = newPassword;
        return this;
    }

    /** Runs a command on a connection of its own. The reply is a Long, a byte array, a list of replies, or null. */
    public Object call(String name, Object... arguments) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout((int) PATIENCE.toMillis());
            if (password != null) {
                exchange(socket, "AUTH", password);
            }
            return exchange(socket, name, arguments);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("deprecation") // Its successor is for pushes.
    private static Object exchange(Socket socket, String name, Object... arguments) throws IOException {
        RedisOutputStream out = new RedisOutputStream(socket.getOutputStream());
        Protocol.sendCommand(out, new CommandArguments(() -> name.getBytes(UTF_8)).addObjects(arguments));
        out.flush();
        return Protocol.read(new RedisInputStream(socket.getInputStream()));
    }

    /** Runs a command whose reply is text. */
    public String text(String name, Object... arguments) {
        return new String((byte[]) call(name, arguments), UTF_8);
    }

    public List<String> keys() {
        return texts(call("KEYS", "*"));
    }

    public List<String> keysWithoutExpiry() {
        String script = """
                local lasting = {}
                for _, key in ipairs(redis.call('KEYS', '*')) do
                  if redis.call('PTTL', key) == -1 then table.insert(lasting, key) end
                end
                return lasting
                """;
        return texts(call("EVAL", script, 0));
    }

    private static List<String> texts(Object reply) {
        return ((List<?>) reply)
                .stream().map(text -> new String((byte[]) text, UTF_8)).toList();
    }

    /** How many connections it has, besides a Sentinel's and the one that asks. */
    public long clients() {
        return text("CLIENT", "LIST")
                        .lines()
                        .filter(client -> !client.contains("name=sentinel-"))
                        .count()
                - 1;
    }

    /** Ends the process as kill -9 does. */
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    /** Starts it again, empty, on the same port. */
    public void restart() {
        kill();
        password = null;
        try {
            process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("redis.log").toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        await("it listens", this::listens);
    }

    private boolean listens() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    /** Waits for a state of this server, and shows its log if that does not come. */
    public void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (!process.isAlive() || deadline - System.nanoTime() < 0) {
                throw new IllegalStateException("Waited in vain at " + address() + " until " + what + ":\n" + log());
            }
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    private String log() {
        try {
            return Files.readString(folder.resolve("redis.log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void remove() {
        kill();
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        if (Runtime.getRuntime().removeShutdownHook(onExit)) {
            remove();
        }
    }
}
