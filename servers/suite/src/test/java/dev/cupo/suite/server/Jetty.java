package dev.cupo.suite.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.JavaArchive;

/** One environment of Jetty, with nothing on its class path but its own jars and {@link JettyLauncher}. */
record Jetty(String environment) implements Distribution {

    @Override
    public Instance configure(Path base, int port) throws IOException {
        String version = System.getProperty("suite.jetty");
        List<File> jars = new ArrayList<>(Artifacts.withDependencies(List.of(
                "org.eclipse.jetty.%1$s:jetty-%1$s-annotations:%2$s".formatted(environment, version),
                "org.eclipse.jetty:jetty-slf4j-impl:" + version)));
        File launcher = base.resolve("launcher.jar").toFile();
        ShrinkWrap.create(JavaArchive.class)
                .addClass(JettyLauncher.class)
                .as(ZipExporter.class)
                .exportTo(launcher);
        jars.add(launcher);

        Path webapps = base.resolve("webapps");
        ProcessBuilder process = Jvm.java(
                "-Djetty.base=" + base,
                "-Djava.io.tmpdir=" + Files.createDirectory(base.resolve("temp")),
                "-cp",
                Jvm.classPath(jars),
                JettyLauncher.class.getName(),
                environment,
                Integer.toString(port),
                webapps.toString());
        return new Instance(process, webapps);
    }

    @Override
    public LogLines logLines() {
        return new LogLines(
                "Launcher: ready", "Launcher: deployed /%s$", "Launcher: failed /%s$", "Launcher: undeployed /%s$");
    }
}
