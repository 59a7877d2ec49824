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

/**
 * One environment of Jetty, with nothing on its class path but its own jars, cupo-jetty and {@link JettyLauncher}.
 *
 * @param everyWar whether the Handler stands before all WARs, or only before those that ask for it
 */
record Jetty(String environment, boolean everyWar) implements Distribution {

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
        jars.addAll(List.of(new File("target/kit/cupo-jetty").getAbsoluteFile().listFiles()));

        Path webapps = base.resolve("webapps");
        ProcessBuilder process = Jvm.java(
                Jvm.CLEAR_SOFT_REFERENCES,
                "-Dsuite.everyWar=" + everyWar,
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
