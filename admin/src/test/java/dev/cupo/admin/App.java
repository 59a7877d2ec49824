package dev.cupo.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.Facts;
import dev.cupo.http.CallerResolver;
import dev.cupo.servlet.CupoInitializer;
import dev.cupo.servlet.Installation;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A web application on a real Tomcat, at {@code /shop}, with a servlet on {@code /*} and a policy in a file. */
public final class App implements AutoCloseable {
    public static final String TOKEN = "a-token-for-the-tests";

    /** Takes the caller's word, and names its company's plan after the company's suffix. */
    public static final class Callers implements CallerResolver {
        @Override
        public Facts resolve(Facts request) {
            String company = request.get("header:X-Company");
            return company == null
                    ? Facts.none()
                    : Facts.of("company", company, "tier", company.endsWith("-pro") ? "pro" : "free");
        }
    }

    /** A response. */
    public record Answer(HttpResponse<String> response) {
        public int status() {
            return response.statusCode();
        }

        public String text() {
            return response.body();
        }

        public JsonNode json() {
            return JsonMapper.shared().readTree(text());
        }

        public String at(String pointer) {
            JsonNode node = json().requiredAt(pointer);
            return node.isString() ? node.asString() : node.toString();
        }

        public String header(String name) {
            return response.headers().firstValue(name).orElse(null);
        }
    }

    private static final String COMMON = """
            cupo.store.dir = none
            cupo.proxies = 127.0.0.1
            cupo.facts = company, tier
            cupo.resolver = dev.cupo.admin.App$Callers
            """;
    private static final Logger TOMCAT_LOG = Logger.getLogger("org.apache");
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Tomcat tomcat = new Tomcat();
    private final StandardContext context;
    private final Path policy;

    public App(Path folder, String properties) {
        this(folder, properties, (tomcat, context) -> {});
    }

    public App(Path folder, String properties, BiConsumer<Tomcat, Context> setup) {
        TOMCAT_LOG.setLevel(Level.SEVERE);
        policy = folder.resolve("cupo.properties");
        write(properties);
        System.setProperty("catalina.home", folder.toString());
        tomcat.setBaseDir(folder.toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        context = (StandardContext) tomcat.addContext("/shop", null);
        context.addParameter("cupo.config", "file:" + policy);
        context.addServletContainerInitializer(new CupoInitializer(), null);
        context.addServletContainerInitializer(new AdminInitializer(), null);
        Tomcat.addServlet(context, "application", new HttpServlet() {
            @Override
            protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
                response.getWriter().print("the application");
            }
        });
        context.addServletMappingDecoded("/*", "application");
        setup.accept(tomcat, context);
        try {
            tomcat.start();
        } catch (LifecycleException e) {
            throw new IllegalStateException(e);
        }
        assertThat(context.getState().isAvailable()).as("deployed").isTrue();
    }

    private void write(String properties) {
        try {
            Files.createDirectories(policy.getParent());
            Files.writeString(policy, COMMON + properties);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void reload(String properties) {
        write(properties);
        installation().gate().reload();
    }

    Installation installation() {
        return Installation.of(context.getServletContext());
    }

    public String url(String path) {
        return "http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/shop" + path;
    }

    public Answer get(String path, String... headers) {
        return send("GET", path, "", headers);
    }

    /** A request to the application, from a company. */
    public Answer call(String company) {
        return get("/api/orders", "X-Company", company);
    }

    public Answer admin(String path) {
        return get("/cupo/admin/api/" + path, "Authorization", "Bearer " + TOKEN);
    }

    /** Posts JSON, written with single quotes. */
    public Answer admin(String path, String json) {
        String[] headers = {"Authorization", "Bearer " + TOKEN, "Content-Type", "application/json"};
        return send("POST", "/cupo/admin/api/" + path, json.replace('\'', '"'), headers);
    }

    public Answer send(String method, String path, String body, String... headers) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url(path))).method(method, HttpRequest.BodyPublishers.ofString(body));
        for (int i = 0; i < headers.length; i += 2) {
            request.header(headers[i], headers[i + 1]);
        }
        return new Answer(CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join());
    }

    @Override
    public void close() {
        try {
            tomcat.stop();
            tomcat.destroy();
        } catch (LifecycleException e) {
            throw new IllegalStateException(e);
        }
    }
}
