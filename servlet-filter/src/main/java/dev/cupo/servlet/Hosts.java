package dev.cupo.servlet;

import dev.cupo.policy.Host;
import jakarta.servlet.ServletContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** What an application's server is, the default namespace there, and a folder that it does not clean. */
final class Hosts {
    private static final String PAYARA_FOLDER = "com.sun.aas.instanceRoot";

    /** The system properties by which WildFly, Payara, Liberty, Tomcat and Jetty name the folder of an instance. */
    private static final List<String> SERVER_FOLDERS =
            List.of("jboss.server.data.dir", PAYARA_FOLDER, "server.config.dir", "catalina.base", "jetty.base");

    /** Spring Boot and Payara Micro make a new one of these at each start. */
    private static final Pattern THROWAWAY = Pattern.compile("tomcat\\.-?\\d+\\.\\d+|payaramicro-.*");

    private Hosts() {}

    static boolean isJetty(ServletContext context) {
        return context.getServerInfo().startsWith("jetty");
    }

    static boolean isLiberty(ServletContext context) {
        return context.getClass().getName().matches("(com\\.ibm|io\\.openliberty)\\..*");
    }

    static boolean isPayara() {
        return System.getProperty(PAYARA_FOLDER) != null;
    }

    static Host of(ServletContext context) {
        String path = context.getContextPath();
        Path folder = SERVER_FOLDERS.stream()
                .map(System::getProperty)
                .filter(Objects::nonNull)
                .map(Path::of)
                .filter(server ->
                        !THROWAWAY.matcher(String.valueOf(server.getFileName())).matches())
                .findFirst()
                .map(server -> server.resolve("cupo"))
                .orElseGet(Host::homeFolder);
        return new Host(path.length() <= 1 ? "ROOT" : path.substring(1), folder);
    }
}
