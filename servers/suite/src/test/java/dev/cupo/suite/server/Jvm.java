package dev.cupo.suite.server;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The JVM that runs a server: the same JDK as the tests'. */
final class Jvm {

    /** Quick start-up, no files outside the instance, and a Latin-1 default that exposes text without a charset. */
    static final List<String> OPTIONS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xms256m",
            "-Xmx1g",
            "-Duser.home=.",
            "-Duser.language=en",
            "-Dfile.encoding=ISO-8859-1",
            "-Djava.net.preferIPv4Stack=true");

    /** A cache that memory pressure would clear must not pass for a leak. */
    static final String CLEAR_SOFT_REFERENCES = "-XX:SoftRefLRUPolicyMSPerMB=0";

    static final String HOME = System.getProperty("java.home");

    private Jvm() {}

    static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(HOME, "bin", "java").toString());
        command.addAll(OPTIONS);
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    static String classPath(List<?> entries) {
        return entries.stream().map(Object::toString).collect(Collectors.joining(File.pathSeparator));
    }
}
