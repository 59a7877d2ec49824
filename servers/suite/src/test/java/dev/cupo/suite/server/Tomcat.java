package dev.cupo.suite.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tomcat as it is downloaded. On a JDK that has virtual threads, they serve its requests. */
record Tomcat(String version) implements Distribution {

    @Override
    public Instance configure(Path base, int port) throws IOException {
        Path home = Artifacts.unpacked("org.apache.tomcat:tomcat:zip:" + version);
        Artifacts.copyTree(home.resolve("conf"), base.resolve("conf"));
        Artifacts.copyConfiguration("tomcat.xml", base.resolve("conf/server.xml"));
        ProcessBuilder process = Jvm.java(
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
