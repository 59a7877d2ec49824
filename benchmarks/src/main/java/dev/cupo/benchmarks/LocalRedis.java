package dev.cupo.benchmarks;

import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Properties;

/** A redis-server from the PATH, on a free loopback port, which keeps nothing on disk. */
final class LocalRedis implements AutoCloseable {
    final String url;
    final RedisClient lettuce;
    final RedisCommands<String, String> commands;

    private final Process process;

    LocalRedis() throws IOException {
        String port = Integer.toString(freePort());
        process = new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "")
                .redirectErrorStream(true)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        BufferedReader log = process.inputReader();
        if (log.lines().noneMatch(line -> line.contains("Ready to accept connections"))) {
            throw new IOException("redis-server did not start on the port " + port);
        }
        url = "redis://127.0.0.1:" + port;
        lettuce = RedisClient.create(url);
        commands = lettuce.connect().sync();
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** The CPU time that it has used, the kernel's share included. */
    double cpuNanos() {
        Properties info = new Properties();
        try {
            info.load(new StringReader(commands.info("cpu")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return 1e9
                * (Double.parseDouble(info.getProperty("used_cpu_user"))
                        + Double.parseDouble(info.getProperty("used_cpu_sys")));
    }

    @Override
    public void close() {
        lettuce.close();
        process.destroyForcibly().onExit().join();
    }
}
