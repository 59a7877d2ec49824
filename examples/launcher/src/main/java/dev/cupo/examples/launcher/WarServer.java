package dev.cupo.examples.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.logging.LogManager;
import org.apache.catalina.Globals;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.servlets.DefaultServlet;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.descriptor.web.ApplicationParameter;
import org.apache.tomcat.util.scan.StandardJarScanner;

/** An embedded Tomcat that serves one WAR at the root context, on loopback. */
public final class WarServer implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    static {
        try (InputStream quiet = WarServer.class.getResourceAsStream("logging.properties")) {
            if (System.getProperty("java.util.logging.config.file") == null) {
                LogManager.getLogManager().readConfiguration(quiet);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final Tomcat tomcat = new Tomcat();

    private WarServer(Path folder, int port) {
        // Tomcat would otherwise keep the folder of the first server in this process as its home.
        System.setProperty(Globals.CATALINA_HOME_PROP, folder.toString());
        tomcat.setBaseDir(folder.toString());
        tomcat.setAddDefaultWebXmlToWebapp(false); // it asks for JSP
        Connector connector = new Connector();
        connector.setProperty("address", LOOPBACK);
        connector.setPort(port);
        connector.setThrowOnFailure(true);
        tomcat.setConnector(connector);
    }

    /**
     * Deploys a WAR, and returns once it serves.
     *
     * @param folder where the server unpacks it and keeps its files
     * @param port 0 for a free one
     * @param contextParams these beat those of {@code web.xml}
     * @param shared classes of the caller's that the WAR can load
     * @throws IOException saying why it does not serve
     */
    public static WarServer start(
            Path war, Path folder, int port, Map<String, String> contextParams, Set<Class<?>> shared)
            throws IOException {
        if (!Files.isRegularFile(war)) {
            throw new IOException("There is no WAR at " + war);
        }
        Files.createDirectories(folder.resolve("webapps"));
        WarServer server = new WarServer(folder.toAbsolutePath(), port);
        StandardContext context = server.add(war);
        context.setParentClassLoader(new ServerClassLoader(shared));
        contextParams.forEach((name, value) -> context.addApplicationParameter(overriding(name, value)));
        try {
            server.tomcat.start();
            if (!context.getState().isAvailable()) {
                throw new LifecycleException("the log above says why");
            }
            return server;
        } catch (LifecycleException e) {
            server.close();
            throw new IOException(
                    e.getCause() instanceof BindException cause
                            ? "Cannot listen on port " + port + " (" + cause.getMessage() + "); choose another port"
                            : war + " did not deploy: " + e.getMessage(),
                    e);
        }
    }

    private StandardContext add(Path war) {
        StandardContext context =
                (StandardContext) tomcat.addWebapp("", war.toAbsolutePath().toString());
        context.setFailCtxIfServletStartFails(true);
        ((StandardJarScanner) context.getJarScanner()).setScanClassPath(false);
        // These hunts for leaks only warn that they need --add-opens.
        context.setClearReferencesRmiTargets(false);
        context.setClearReferencesThreadLocals(false);
        context.setClearReferencesObjectStreamClassCaches(false);

        // Filters run only for paths that some servlet serves.
        Tomcat.addServlet(context, "default", DefaultServlet.class.getName()).setOverridable(true);
        context.addServletMappingDecoded("/", "default");
        context.addWelcomeFile("index.html");
        Tomcat.addDefaultMimeTypeMappings(context);
        return context;
    }

    private static ApplicationParameter overriding(String name, String value) {
        ApplicationParameter parameter = new ApplicationParameter();
        parameter.setName(name);
        parameter.setValue(value);
        parameter.setOverride(false); // that is, web.xml may not
        return parameter;
    }

    /** Where the WAR answers, with no trailing slash. */
    public URI uri() {
        return URI.create("http://" + LOOPBACK + ":" + tomcat.getConnector().getLocalPort());
    }

    /** Undeploys the WAR and frees the port. */
    @Override
    public void close() {
        try {
            tomcat.stop();
            tomcat.destroy();
        } catch (LifecycleException e) {
            throw new IllegalStateException("Tomcat did not stop", e);
        }
    }
}
