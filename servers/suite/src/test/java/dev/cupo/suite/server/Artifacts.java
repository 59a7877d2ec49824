package dev.cupo.suite.server;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.resolver.api.maven.Maven;

/** Servers and libraries from Maven, fetched only by the run that needs them. */
final class Artifacts {

    private Artifacts() {}

    static List<File> withDependencies(List<String> coordinates) {
        return List.of(Maven.configureResolver()
                .withClassPathResolution(false)
                .resolve(coordinates)
                .withTransitivity()
                .asFile());
    }

    static Path file(String coordinates) {
        return Maven.configureResolver()
                .withClassPathResolution(false)
                .resolve(coordinates)
                .withoutTransitivity()
                .asSingleFile()
                .toPath();
    }

    /** The top folder of a zip, unpacked once into a cache that outlives {@code mvn clean}. Nothing writes to it. */
    static Path unpacked(String coordinates) throws IOException {
        Path cache = Files.createDirectories(Path.of(System.getProperty("suite.cache")));
        Path home = cache.resolve(coordinates.replace(':', '-'));
        if (Files.notExists(home)) {
            Path partial = Files.createTempDirectory(cache, "unpacking");
            try (FileSystem zip = FileSystems.newFileSystem(file(coordinates));
                    Stream<Path> top = Files.list(zip.getPath("/"))) {
                copyTree(top.findFirst().orElseThrow(), partial);
            }
            Files.move(partial, home, StandardCopyOption.ATOMIC_MOVE);
        }
        return home;
    }

    static void copyTree(Path source, Path target) throws IOException {
        try (Stream<Path> tree = Files.walk(source)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                Path copy = target.resolve(source.relativize(file).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }

    /** Copies one of the configuration files in the test resources' {@code servers} folder. */
    static Path copyConfiguration(String name, Path target) throws IOException {
        Files.createDirectories(target.getParent());
        try (InputStream configuration = Artifacts.class.getResourceAsStream("/servers/" + name)) {
            Files.copy(configuration, target, StandardCopyOption.REPLACE_EXISTING);
        }
        return target;
    }
}
