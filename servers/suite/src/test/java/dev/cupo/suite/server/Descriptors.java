package dev.cupo.suite.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The files and sockets that a process has open, as Linux reports them. Elsewhere there seem to be none. */
public final class Descriptors {

    private Descriptors() {}

    /** Those of the process that this folder of {@code /proc} describes. */
    public static Set<String> of(Path process) throws IOException {
        Set<String> targets = new HashSet<>();
        try (Stream<Path> links = Files.list(process.resolve("fd"))) {
            for (Path link : links.toList()) {
                try {
                    targets.add(Files.readSymbolicLink(link).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // It leads nowhere now.
                }
            }
            return targets;
        } catch (NoSuchFileException noSuchProcess) {
            return Set.of();
        }
    }
}
