package dev.cupo.examples.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The program behind {@code bin/serve}: serves a built example until it is stopped. */
public final class Launcher {
    /** How each example's {@code try.txt} spells the address, so that its lines also work as they stand. */
    private static final String DEFAULT_URI = "http://127.0.0.1:8080";

    /** What an example's policy and {@code try.txt} call the token of its console. */
    private static final String TOKEN = "CUPO_ADMIN_TOKEN";

    private Launcher() {}

    /** Takes the example's folder and a port. */
    public static void main(String[] args) throws InterruptedException {
        try {
            serve(Path.of(args[0]), Integer.parseInt(args[1]));
        } catch (IOException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
        Thread.currentThread().join();
    }

    private static void serve(Path example, int port) throws IOException {
        String token = System.getProperty(
                "cupo.admin.token",
                System.getenv().getOrDefault(TOKEN, UUID.randomUUID().toString()));
        System.setProperty(TOKEN, token);
        Path target = example.resolve("target");
        WarServer server = WarServer.start(
                target.resolve("example.war"), target.resolve("server-" + port), port, Map.of(), Set.of());
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));

        System.out.printf("%n%s is serving at %s. Ctrl-C stops it.%n%n", example.getFileName(), server.uri());
        Path suggestions = example.resolve("try.txt");
        if (Files.exists(suggestions)) {
            System.out.println(Files.readString(suggestions)
                    .replace(DEFAULT_URI, server.uri().toString())
                    .replace("$" + TOKEN, token));
        }
    }
}
