package dev.cupo.suite.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.suite.harness.Client;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** One of several Tomcats that serve a WAR, each in a process that a test can kill. */
public final class Node implements AutoCloseable {

    private final Distribution distribution = Server.TOMCAT_10.distribution();
    private final Path base;
    private final ProcessBuilder command;
    private final Client client;
    private ServerProcess process;

    /** Lays the server out in an empty folder. */
    public Node(Path base, int port, WebArchive war) throws IOException {
        Distribution.Instance instance = distribution.configure(base, port);
        Path dropped = Files.createDirectories(instance.dropFolder()).resolve(war.getName());
        war.as(ZipExporter.class).exportTo(dropped.toFile());
        this.base = base;
        this.command = instance.process();
        this.client = new Client(URI.create(
                "http://127.0.0.1:%d/%s/".formatted(port, war.getName().replace(".war", ""))));
    }

    /** Starts the servers side by side, and waits for them all. */
    public static void start(Node... nodes) throws IOException {
        for (Node node : nodes) {
            node.process = new ServerProcess(node.command, node.base);
        }
        for (Node node : nodes) {
            String log = node.process.awaitLog(0, node.distribution.logLines().ready());
            assertThat(log).doesNotContain("SEVERE");
        }
    }

    public Client client() {
        return client;
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        if (process != null) {
            process.close();
        }
    }
}
