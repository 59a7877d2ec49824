package dev.cupo.benchmarks;

import dev.cupo.benchmarks.app.HelloApplication;
import dev.cupo.benchmarks.app.HelloServlet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The benchmark's application, with more jars and more of {@code web.xml}. */
record War(String name, String jars, String descriptor) {
    private static final String JERSEY =
            "jersey|hk2|aopalliance|javassist|osgi-resource|jakarta.(ws.rs|inject|validation)";

    static War plain() {
        return new War("plain", JERSEY, "");
    }

    static War withCupo(String policy) {
        return new War(
                "limit",
                JERSEY + "|cupo-(core|metrics|error-bodies|http|servlet-filter|jaxrs)|jackson-core-3",
                "<context-param><param-name>cupo.properties</param-name><param-value>%s</param-value></context-param>"
                        .formatted(policy));
    }

    static War withTomcatsFilter() {
        return new War("other", JERSEY, """
                <filter>
                  <filter-name>limit</filter-name><filter-class>org.apache.catalina.filters.RateLimitFilter</filter-class>
                  <init-param><param-name>bucketRequests</param-name><param-value>1000000000</param-value></init-param>
                  <init-param><param-name>exposeHeaders</param-name><param-value>true</param-value></init-param>
                </filter>
                <filter-mapping><filter-name>limit</filter-name><url-pattern>/*</url-pattern></filter-mapping>
                """);
    }

    void unpackIn(Path folder) throws IOException {
        Path webInf = folder.resolve(name).resolve("WEB-INF");
        Path lib = Files.createDirectories(webInf.resolve("lib"));
        for (Path jar : WebServer.jars(jars)) {
            Files.copy(jar, lib.resolve(jar.getFileName()));
        }
        for (Class<?> type : List.of(HelloServlet.class, HelloApplication.class, HelloApplication.Hello.class)) {
            String file = type.getName().replace('.', '/') + ".class";
            Path copy = webInf.resolve("classes").resolve(file);
            Files.createDirectories(copy.getParent());
            try (InputStream bytes = type.getResourceAsStream("/" + file)) {
                Files.copy(bytes, copy);
            }
        }
        Files.writeString(
                webInf.resolve("web.xml"),
                "<web-app xmlns='https://jakarta.ee/xml/ns/jakartaee' version='6.0'>" + descriptor + "</web-app>");
    }
}
