package dev.cupo.suite.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

record OpenLiberty(String version) implements Distribution {

    @Override
    public Instance configure(Path base, int port) throws IOException {
        Path home = Artifacts.unpacked("io.openliberty:openliberty-runtime:zip:" + version);
        Path server = base.resolve("servers/suite");
        Artifacts.copyConfiguration("liberty.xml", server.resolve("server.xml"));
        Files.write(
                server.resolve("jvm.options"),
                Stream.concat(Jvm.OPTIONS.stream(), Stream.of(Jvm.CLEAR_SOFT_REFERENCES))
                        .toList());
        Files.write(server.resolve("bootstrap.properties"), List.of("suite.port=" + port, "command.port=-1"));
        ProcessBuilder process =
                new ProcessBuilder("sh", home.resolve("bin/server").toString(), "run", "suite");
        process.environment().putAll(Map.of("WLP_USER_DIR", base.toString(), "JAVA_HOME", Jvm.HOME));
        return new Instance(process, server.resolve("dropins"));
    }

    @Override
    public LogLines logLines() {
        return new LogLines("CWWKF0011I", "CWWKZ0001I: .* %s ", "CWWKZ00(02E|04E|12I): .* %s\\b", "CWWKZ0009I: .* %s ");
    }
}
