package dev.cupo.suite.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ListenersTest {

    @Test
    void aRealSocketIsFound() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(Listeners.of(Path.of("/proc/self")))
                    .contains((InetSocketAddress) socket.getLocalSocketAddress());
        }
    }

    @Test
    void wildcardsAreFoundButNotConnectionsNorTheSocketsOfOthers(@TempDir Path process) throws IOException {
        Path descriptors = Files.createDirectory(process.resolve("fd"));
        for (int inode = 1; inode <= 3; inode++) {
            Files.createSymbolicLink(descriptors.resolve("" + inode), Path.of("socket:[" + inode + "]"));
        }
        Path tables = Files.createDirectory(process.resolve("net"));
        Files.writeString(tables.resolve("tcp"), """
                sl local_address rem_address st tx_queue rx_queue tr tm->when retrnsmt uid timeout inode
                0: 00000000:1AF4 00000000:0000 0A 0:0 0:0 0 0 0 1
                1: 00000000:1AF5 0100007F:0050 01 0:0 0:0 0 0 0 2
                2: 00000000:1AF6 00000000:0000 0A 0:0 0:0 0 0 0 9
                """);
        Files.writeString(tables.resolve("udp6"), "0: " + "0".repeat(32) + ":D437 0:0 07 0:0 0:0 0 0 0 3");

        assertThat(Listeners.of(process))
                .containsExactlyInAnyOrder(new InetSocketAddress("0.0.0.0", 6900), new InetSocketAddress("::", 54327));
    }
}
