package dev.cupo.benchmarks;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server process that runs several WARs side by side, so that they share one JIT and one moment of the machine. */
final class WebServer implements AutoCloseable {
    static final String READY = "Serving";

    final Scratch folder = new Scratch();

    private final int port = LocalRedis.freePort();
    private final Process process;

    private WebServer(Class<?> main, String jars, List<War> wars) throws IOException {
        String classPath = Stream.concat(Stream.of(classPath().get(0)), jars(jars).stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(Trial.JAVA));
        command.addAll(Trial.HEAP);
        command.add("-Dcupo.store.dir=" + folder.path().resolve("store"));
        command.addAll(List.of(
                "-cp",
                classPath,
                main.getName(),
                Integer.toString(port),
                folder.path().toString()));
        for (War war : wars) {
            war.unpackIn(folder.path());
            command.add(war.name());
        }
        Path log = folder.path().resolve("server.log");
        process = new ProcessBuilder(command).redirectError(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        BufferedReader output = process.inputReader();
        if (output.lines().noneMatch(READY::equals)) {
            throw new IOException("The server did not start:\n" + Files.readString(log));
        }
    }

    static WebServer tomcat(War... wars) throws IOException {
        return new WebServer(TomcatMain.class, "tomcat", List.of(wars));
    }

    static WebServer jetty(War... wars) throws IOException {
        return new WebServer(
                JettyMain.class,
                "jetty|asm|slf4j-api|jakarta.(servlet|annotation|enterprise|transaction|interceptor)",
                List.of(wars));
    }

    /** The jars of this class path whose names begin with a pattern. */
    static List<Path> jars(String pattern) {
        return classPath().stream()
                .filter(path -> path.getFileName().toString().matches("(" + pattern + ").*\\.jar"))
                .toList();
    }

    /** It starts with this module's classes. */
    private static List<Path> classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    URI uri(War war, String path) {
        return URI.create("http://127.0.0.1:" + port + "/" + war.name() + path);
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        folder.close();
    }
}
