package dev.cupo.store.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One of the {@link Scenarios}, in a JVM of its own. */
final class Child implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;
    private final List<String> said = new ArrayList<>();

    Child(String scenario, Path folder) throws IOException {
        this(scenario, folder, 256);
    }

    Child(String scenario, Path folder, int heapMegabytes) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + heapMegabytes + "m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Scenarios.class.getName(),
                        scenario,
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        output = process.inputReader(UTF_8);
    }

    /** What follows the prefix in the next line that has it. */
    String await(String prefix) throws IOException {
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith(prefix)) {
                return line.substring(prefix.length());
            }
            said.add(line);
        }
        throw new AssertionError("The child ended before it said " + prefix + ":\n" + String.join("\n", said));
    }

    void awaitSuccess() throws IOException, InterruptedException {
        output.lines().forEach(said::add);
        assertThat(process.waitFor()).as(String.join("\n", said)).isZero();
    }

    /** As kill -9. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
