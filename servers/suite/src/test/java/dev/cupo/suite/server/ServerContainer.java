package dev.cupo.suite.server;

import dev.cupo.suite.server.Distribution.Instance;
import dev.cupo.suite.server.Distribution.LogLines;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jboss.arquillian.container.spi.client.container.ContainerConfiguration;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.container.spi.client.container.DeploymentException;
import org.jboss.arquillian.container.spi.client.container.LifecycleException;
import org.jboss.arquillian.container.spi.client.protocol.ProtocolDescription;
import org.jboss.arquillian.container.spi.client.protocol.metadata.HTTPContext;
import org.jboss.arquillian.container.spi.client.protocol.metadata.ProtocolMetaData;
import org.jboss.arquillian.container.spi.client.protocol.metadata.Servlet;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/**
 * Arquillian's adapter for every {@link Server}. The products' own adapters cannot share a class path, restart the
 * server for each WAR or need JMX; a drop folder and a log need none of that, and show why a deployment failed.
 */
public final class ServerContainer implements DeployableContainer<ServerContainer.NoSettings> {

    /** A WAR that holds this file is deployed once, however many test classes ask for it. */
    public static final String SHARED = "WEB-INF/shared";

    private final Distribution distribution = Server.current().distribution();
    private final LogLines lines = distribution.logLines();
    private final Path base = Server.current().base();
    private final Set<String> deployed = new HashSet<>();
    private int port;
    private Path dropFolder;
    private ServerProcess server;

    @Override
    public void start() throws LifecycleException {
        try {
            port = freePort();
            Instance instance = distribution.configure(emptied(base), port);
            dropFolder = Files.createDirectories(instance.dropFolder());
            server = new ServerProcess(instance.process(), base);
            server.awaitLog(0, lines.ready());
        } catch (IOException e) {
            throw new LifecycleException("Cannot start " + Server.current(), e);
        }
    }

    @Override
    public ProtocolMetaData deploy(Archive<?> war) throws DeploymentException {
        if (!deployed.contains(name(war))) {
            try {
                drop(war);
            } catch (IOException e) {
                throw new DeploymentException("Cannot write " + war.getName(), e);
            }
            deployed.add(name(war));
        }
        HTTPContext http = new HTTPContext("127.0.0.1", port).add(new Servlet("default", "/" + name(war)));
        return new ProtocolMetaData().addContext(http);
    }

    private void drop(Archive<?> war) throws IOException, DeploymentException {
        Path complete = base.resolve(war.getName());
        war.as(ZipExporter.class).exportTo(complete.toFile());
        int mark = server.mark();
        Files.move(complete, dropFolder.resolve(war.getName()), StandardCopyOption.ATOMIC_MOVE);

        String failed = lines.failed().formatted(name(war));
        String log = server.awaitLog(mark, lines.deployed().formatted(name(war)) + "|" + failed);
        if (ServerProcess.holds(log, failed)) {
            Files.delete(dropFolder.resolve(war.getName()));
            throw new DeploymentException(war.getName() + " failed to deploy:\n" + log);
        }
    }

    @Override
    public void undeploy(Archive<?> war) throws DeploymentException {
        try {
            server.requireLoopbackOnly();
            if (war.contains(SHARED) || !deployed.remove(name(war))) {
                return;
            }
            int mark = server.mark();
            Files.delete(dropFolder.resolve(war.getName()));
            server.awaitLog(mark, lines.undeployed().formatted(name(war)));
        } catch (IOException e) {
            throw new DeploymentException("Cannot remove " + war.getName(), e);
        }
    }

    @Override
    public void stop() {
        server.close();
    }

    @Override
    public ProtocolDescription getDefaultProtocol() {
        return new ProtocolDescription("Local");
    }

    @Override
    public Class<NoSettings> getConfigurationClass() {
        return NoSettings.class;
    }

    private static String name(Archive<?> war) {
        return war.getName().replace(".war", "");
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static Path emptied(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(Files.createDirectories(folder))) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
        return Files.createDirectory(folder);
    }

    public static final class NoSettings implements ContainerConfiguration {
        @Override
        public void validate() {}
    }
}
