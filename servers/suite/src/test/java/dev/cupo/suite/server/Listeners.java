package dev.cupo.suite.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The addresses that a process listens on, as Linux reports them. Elsewhere there seem to be none. */
final class Listeners {

    private static final String LISTENING = "0A";
    private static final String UNCONNECTED = "07";
    private static final Map<String, String> OPEN_STATES =
            Map.of("tcp", LISTENING, "tcp6", LISTENING, "udp", UNCONNECTED, "udp6", UNCONNECTED);

    private Listeners() {}

    /** Those of the process that this folder of {@code /proc} describes. */
    static List<InetSocketAddress> of(Path process) throws IOException {
        Set<String> open = Descriptors.of(process);
        List<InetSocketAddress> listeners = new ArrayList<>();
        for (Map.Entry<String, String> protocol : OPEN_STATES.entrySet()) {
            for (String row : rows(process.resolve("net").resolve(protocol.getKey()))) {
                String[] columns = row.strip().split("\\s+", -1);
                if (columns[3].equals(protocol.getValue()) && open.contains("socket:[" + columns[9] + "]")) {
                    listeners.add(address(columns[1]));
                }
            }
        }
        return listeners;
    }

    private static List<String> rows(Path table) throws IOException {
        return Files.exists(table) ? Files.readAllLines(table) : List.of();
    }

    /** The kernel prints an address as 32-bit words in the machine's byte order. */
    private static InetSocketAddress address(String text) throws IOException {
        int colon = text.indexOf(':');
        ByteBuffer bytes = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int word = 0; word < colon; word += 8) {
            bytes.putInt(Integer.parseUnsignedInt(text, word, word + 8, 16));
        }
        return new InetSocketAddress(
                InetAddress.getByAddress(bytes.array()), Integer.parseInt(text.substring(colon + 1), 16));
    }
}
