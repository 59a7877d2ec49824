package dev.cupo.suite.harness;

import dev.cupo.suite.app.TestClock;
import dev.cupo.suite.server.Server;
import dev.cupo.suite.server.ServerContainer;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.EmptyAsset;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Builds a WAR as a user's build would, with Cupo's packaged jars. It runs on the test clock and keeps no files. */
public final class War {

    /** The manual's line for Tomcat. */
    public static final String VALVE = "<Valve className=\"dev.cupo.tomcat.CupoValve\"/>";

    private static final String JETTY_WEB_XML = """
            <!DOCTYPE Configure PUBLIC "-//Jetty//Configure//EN" "https://jetty.org/configure_10_0.dtd">
            <Configure>
              <Call name="insertHandler"><Arg><New class="dev.cupo.jetty.CupoHandler"/></Arg></Call>
            </Configure>
            """;

    private static List<File> restLibraries;

    private final WebArchive archive;
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final StringBuilder elements = new StringBuilder();
    private boolean metadataComplete;

    private War(String name) {
        archive = ShrinkWrap.create(WebArchive.class, name + ".war").addPackage(TestClock.class.getPackage());
        parameter("cupo.clock", TestClock.class.getName());
        parameter("cupo.store.dir", "none");
    }

    public static War named(String name) {
        return new War(name);
    }

    /** Adds one of Cupo's artifacts and its dependencies, which this module's POM copies to {@code target/kit}. */
    public War dependingOn(String artifactId) {
        archive.addAsLibraries(new File("target/kit", artifactId).listFiles());
        return this;
    }

    public War withPackageOf(Class<?> member) {
        archive.addPackage(member.getPackage());
        return this;
    }

    /** Adds the application's package, cupo-jaxrs and, where the server has none, a Jakarta REST implementation. */
    public War withRest(Class<? extends Application> application) {
        if (restLibraries == null) {
            restLibraries = Server.current().restLibraries();
        }
        archive.addAsLibraries(restLibraries.toArray(File[]::new));
        if (Server.current() == Server.CXF) {
            webXml(cxfServlet(application));
        }
        return dependingOn("cupo-jaxrs").withPackageOf(application);
    }

    /** Adds what Ehcache reads its XML with, where the server does not have it. */
    public War withXmlBinding() {
        archive.addAsLibraries(Server.current().xmlBindingLibraries().toArray(File[]::new));
        return this;
    }

    /** Asks Tomcat for the Valve and Jetty for the Handler, as the manual says. */
    public War aheadOfAuthentication() {
        if (Server.current().isJakartaEe()) {
            // Payara would read the context.xml, and keep the class loader of the last WAR that had one.
            return this;
        }
        archive.addAsManifestResource(new StringAsset("<Context>" + VALVE + "</Context>"), "context.xml");
        archive.addAsWebInfResource(new StringAsset(JETTY_WEB_XML), "jetty-web.xml");
        return this;
    }

    /** Sets a context-param. */
    public War parameter(String name, String value) {
        parameters.put(name, value);
        return this;
    }

    /** Leaves a context-param at Cupo's own default. */
    public War without(String name) {
        parameters.remove(name);
        return this;
    }

    /** Sets the {@code cupo.properties} context-param. */
    public War policy(String... blocks) {
        return parameter("cupo.properties", String.join("\n", blocks));
    }

    /** Adds elements to {@code web.xml}. */
    public War webXml(String xml) {
        elements.append(xml);
        return this;
    }

    /** Tells the server to read no servlet annotations. */
    public War metadataComplete() {
        metadataComplete = true;
        return this;
    }

    /** Keeps the WAR deployed for the next test class that builds one of this name, since deploying is slow. */
    public War shared() {
        archive.add(EmptyAsset.INSTANCE, ServerContainer.SHARED);
        return this;
    }

    public WebArchive build() {
        StringBuilder xml = new StringBuilder("""
                <?xml version="1.0" encoding="UTF-8"?>
                <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0" metadata-complete="%s">
                """.formatted(metadataComplete));
        parameters.forEach((name, value) -> xml.append("""
                <context-param><param-name>%s</param-name><param-value><![CDATA[%s]]></param-value></context-param>
                """.formatted(name, value)));
        return archive.setWebXML(
                new StringAsset(xml.append(elements).append("</web-app>").toString()));
    }

    /** CXF registers no servlet by itself. Nothing here mentions Cupo. */
    private static String cxfServlet(Class<? extends Application> application) {
        return """
                <servlet>
                  <servlet-name>cxf</servlet-name>
                  <servlet-class>org.apache.cxf.jaxrs.servlet.CXFNonSpringJaxrsServlet</servlet-class>
                  <init-param>
                    <param-name>jakarta.ws.rs.Application</param-name><param-value>%s</param-value>
                  </init-param>
                  <load-on-startup>1</load-on-startup>
                  <async-supported>true</async-supported>
                </servlet>
                <servlet-mapping><servlet-name>cxf</servlet-name><url-pattern>%s/*</url-pattern></servlet-mapping>
                """.formatted(
                        application.getName(),
                        application.getAnnotation(ApplicationPath.class).value());
    }
}
