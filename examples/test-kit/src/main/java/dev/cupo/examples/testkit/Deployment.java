package dev.cupo.examples.testkit;

import dev.cupo.examples.launcher.WarServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.apache.catalina.startup.ExpandWar;

/**
 * The module's packaged WAR, running in this process on a free port, with a clock and a store folder of its own.
 *
 * <pre>{@code
 * try (Deployment api = Deployment.start(Map.of("cupo.limit.company.mode", "enforce"))) {
 *     Reply refusal = api.client().bearer("demo").post("/v1/invoices", "{}");
 *     api.clock().advance(Duration.ofSeconds(refusal.number("Retry-After")));
 * }
 * }</pre>
 *
 * <p>Starting takes a second or two, so tests share one in an {@code @AutoClose} static field, and advance its clock.
 */
public final class Deployment implements AutoCloseable {
    /** When every deployment's clock starts: a Monday, on the hour. */
    public static final Instant START = Instant.parse("2027-01-04T12:00:00Z");

    private final TestClock clock = new TestClock(START);
    private final Map<String, String> properties = new HashMap<>();
    private final Path folder;
    private WarServer server;

    private Deployment(Map<String, String> overrides) throws IOException {
        folder = Files.createTempDirectory(war().getParent(), "deployment");
        properties.put("cupo.clock", DeployedClock.class.getName());
        properties.put("cupo.store.dir", folder.resolve("store").toString());
        properties.putAll(overrides);
        server = serve(folder, properties, clock);
    }

    /** Deploys the WAR as it is. */
    public static Deployment start() {
        return start(Map.of());
    }

    /** Deploys the WAR with properties that beat its own. Its code can read them as context-params. */
    public static Deployment start(Map<String, String> properties) {
        try {
            return new Deployment(properties);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path war() {
        return Path.of(Objects.requireNonNull(
                System.getProperty("example.war"), "example.war is not set: run *IT tests with mvnw verify"));
    }

    /** Only system properties beat a WAR's policy file. They belong to the process, so one WAR starts at a time. */
    private static synchronized WarServer serve(Path folder, Map<String, String> properties, TestClock clock) {
        Properties original = (Properties) System.getProperties().clone();
        properties.forEach(System::setProperty);
        DeployedClock.CURRENT.set(clock);
        try {
            return WarServer.start(war(), folder, 0, properties, Set.of(DeployedClock.class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            DeployedClock.CURRENT.remove();
            System.setProperties(original);
        }
    }

    /** The time as the WAR sees it. */
    public TestClock clock() {
        return clock;
    }

    /** Where the WAR answers, with no trailing slash. */
    public URI uri() {
        return server.uri();
    }

    /** A client that sends no headers of its own yet. */
    public Client client() {
        return new Client(this::uri, Map.of());
    }

    /** Stops the server and starts it again on a new port, with the same clock and store folder. Clients follow it. */
    public void restart() {
        server.close();
        server = serve(folder, properties, clock);
    }

    @Override
    public void close() {
        server.close();
        ExpandWar.delete(folder.toFile());
    }
}
