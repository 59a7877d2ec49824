package dev.cupo.suite.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** WildFly in its standard configuration, which binds to loopback and does not cluster, with OpenAPI added. */
record WildFly(String version) implements Distribution {

    @Override
    public Instance configure(Path base, int port) throws IOException {
        Path home = Artifacts.unpacked("org.wildfly:wildfly-dist:zip:" + version);
        Artifacts.copyTree(home.resolve("standalone/configuration"), base.resolve("configuration"));
        Path xml = base.resolve("configuration/standalone.xml");
        Files.writeString(
                xml,
                Files.readString(xml)
                        .replace("scan-interval=\"5000\"", "scan-interval=\"100\"")
                        .replace(
                                "</extensions>",
                                "<extension module=\"org.wildfly.extension.microprofile.openapi-smallrye\"/></extensions>")
                        .replace(
                                "</profile>",
                                "<subsystem xmlns=\"urn:wildfly:microprofile-openapi-smallrye:1.0\"/></profile>"));
        ProcessBuilder process = Jvm.java(
                Jvm.CLEAR_SOFT_REFERENCES,
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-Dlogging.configuration="
                        + base.resolve("configuration/logging.properties").toUri(),
                "-Dorg.jboss.boot.log.file=" + base.resolve("log/server.log"),
                "-jar",
                home.resolve("jboss-modules.jar").toString(),
                "-mp",
                home.resolve("modules").toString(),
                "org.jboss.as.standalone",
                "-Djboss.home.dir=" + home,
                "-Djboss.server.base.dir=" + base,
                "-Djboss.http.port=" + port,
                "-Djboss.https.port=0",
                "-Djboss.management.http.port=0");
        return new Instance(process, base.resolve("deployments"));
    }

    @Override
    public LogLines logLines() {
        return new LogLines(
                "WFLYSRV0025",
                "WFLYSRV0010: Deployed \"%s\\.war",
                "WFLYCTL0013: .*%s\\.war(?s:.*)WFLYSRV00(10|21)",
                "WFLYSRV0009: Undeployed \"%s\\.war");
    }
}
