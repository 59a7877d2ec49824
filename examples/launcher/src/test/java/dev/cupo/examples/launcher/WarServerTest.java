package dev.cupo.examples.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import jakarta.servlet.ServletContextListener;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarServerTest {
    @TempDir
    Path folder;

    @Test
    void servesAWarAtTheRootOnLoopback() throws IOException {
        try (WarServer server = start(war("index.html", "hello"), 0);
                InputStream page =
                        server.uri().toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            assertThat(server.uri()).hasHost("127.0.0.1");
            assertThat(page).hasContent("hello");
        }
    }

    @Test
    void aTakenPortIsNamed() throws IOException {
        Path war = war("index.html", "hello");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            assertThatIOException()
                    .isThrownBy(() -> start(war, taken.getLocalPort()))
                    .withMessageContaining("port " + taken.getLocalPort());
        }
    }

    @Test
    void aWarCannotLeanOnTheCallersClassPath() throws IOException {
        Path war = war("WEB-INF/web.xml", """
                <web-app><listener><listener-class>%s</listener-class></listener></web-app>
                """.formatted(Listener.class.getName()));

        assertThatIOException().isThrownBy(() -> start(war, 0)).withMessageContaining("did not deploy");
        WarServer.start(war, folder, 0, Map.of(), Set.of(Listener.class)).close();
    }

    public static final class Listener implements ServletContextListener {}

    private WarServer start(Path war, int port) throws IOException {
        return WarServer.start(war, folder, port, Map.of(), Set.of());
    }

    private Path war(String entry, String content) throws IOException {
        Path war = folder.resolve("example.war");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(war))) {
            zip.putNextEntry(new ZipEntry(entry));
            zip.write(content.getBytes(UTF_8));
        }
        return war;
    }
}
