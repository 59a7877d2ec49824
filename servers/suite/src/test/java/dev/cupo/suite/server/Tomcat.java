package dev.cupo.suite.server;

import dev.cupo.suite.harness.War;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Tomcat as it is downloaded, with cupo-tomcat in its {@code lib}. On a JDK that has virtual threads, they serve its
 * requests.
 *
 * @param everyWar whether the Valve stands before all WARs, or only before those that ask for it
 */
record Tomcat(String version, boolean everyWar) implements Distribution {

    @Override
    public Instance configure(Path base, int port) throws IOException {
        Path home = Artifacts.unpacked("org.apache.tomcat:tomcat:zip:" + version);
        Artifacts.copyTree(home.resolve("conf"), base.resolve("conf"));
        Artifacts.copyTree(Path.of("target/kit/cupo-tomcat"), base.resolve("lib"));
        Artifacts.copyConfiguration("tomcat-users.xml", base.resolve("conf/tomcat-users.xml"));
        Path xml = Artifacts.copyConfiguration("tomcat.xml", base.resolve("conf/server.xml"));
        if (everyWar) {
            Files.writeString(xml, Files.readString(xml).replace("</Host>", War.VALVE + "</Host>"));
        }
        ProcessBuilder process = Jvm.java(
                Jvm.CLEAR_SOFT_REFERENCES,
                "-Dcatalina.home=" + home,
                "-Dcatalina.base=" + base,
                "-Djava.io.tmpdir=" + Files.createDirectory(base.resolve("temp")),
                "-Dsuite.port=" + port,
                "-Dsuite.virtualThreads=" + (Runtime.version().feature() >= 21),
                "-cp",
                Jvm.classPath(List.of(home.resolve("bin/bootstrap.jar"), home.resolve("bin/tomcat-juli.jar"))),
                "org.apache.catalina.startup.Bootstrap");
        return new Instance(process, base.resolve("webapps"));
    }

    @Override
    public LogLines logLines() {
        return new LogLines(
                "Server startup in",
                "%s\\.war] has finished",
                "Context \\[/%1$s] startup failed|Error deploying .*%1$s\\.war(?s:.*)has finished",
                "Undeploying context \\[/%s]");
    }
}
