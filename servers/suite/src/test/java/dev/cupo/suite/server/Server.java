package dev.cupo.suite.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The support matrix. Each constant has a Maven profile, which names it in {@code suite.server}. */
public enum Server {
    TOMCAT_10(new Tomcat("10.1.59", false), jersey(System.getProperty("suite.jersey"))),
    TOMCAT_11(new Tomcat("11.0.24", true), jersey("4.0.2")),
    JETTY_EE10(new Jetty("ee10", false), jersey(System.getProperty("suite.jersey"))),
    JETTY_EE11(new Jetty("ee11", true), jersey("4.0.2")),
    WILDFLY(new WildFly("39.0.1.Final"), List.of()),
    PAYARA(new PayaraMicro("6.2025.10"), List.of()),
    LIBERTY(new OpenLiberty("26.0.0.3"), List.of()),
    CXF(
            new Tomcat("11.0.24", false),
            List.of("org.apache.cxf:cxf-rt-frontend-jaxrs:4.2.4", "org.apache.cxf:cxf-rt-rs-sse:4.1.5"));

    @SuppressWarnings("ImmutableEnumChecker") // Every distribution is a record of plain values.
    private final Distribution distribution;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> restArtifacts;

    Server(Distribution distribution, List<String> restArtifacts) {
        this.distribution = distribution;
        this.restArtifacts = restArtifacts;
    }

    /** The server that this run of the suite tests. */
    public static Server current() {
        return valueOf(System.getProperty("suite.server").replace('-', '_').toUpperCase(Locale.ROOT));
    }

    public boolean isJakartaEe() {
        return restArtifacts.isEmpty();
    }

    /** The Jakarta REST implementation that a WAR must bring; nothing if the server has its own. */
    public List<File> restLibraries() {
        return isJakartaEe() ? List.of() : Artifacts.withDependencies(restArtifacts);
    }

    /** The Jakarta XML Binding implementation that a WAR must bring; nothing on a Jakarta EE server. */
    public List<File> xmlBindingLibraries() {
        return isJakartaEe()
                ? List.of()
                : Artifacts.withDependencies(
                        List.of("org.glassfish.jaxb:jaxb-runtime:" + System.getProperty("suite.jaxb")));
    }

    /** The folder of this server's running instance. */
    Path base() {
        return Path.of("target", "servers", System.getProperty("suite.server")).toAbsolutePath();
    }

    /** All that the server has printed. */
    public String log() throws IOException {
        return Files.readString(base().resolve(ServerProcess.LOG), ISO_8859_1);
    }

    Distribution distribution() {
        return distribution;
    }

    private static List<String> jersey(String version) {
        return List.of(
                "org.glassfish.jersey.containers:jersey-container-servlet:" + version,
                "org.glassfish.jersey.inject:jersey-hk2:" + version,
                "org.glassfish.jersey.media:jersey-media-sse:" + version);
    }
}
