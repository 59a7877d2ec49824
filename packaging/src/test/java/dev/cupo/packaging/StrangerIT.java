package dev.cupo.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.examples.launcher.WarServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The README, followed in order. It downloads all that the build needs, so only {@code bin/test-install} runs it. */
@EnabledIfSystemProperty(named = "stranger", matches = "true")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StrangerIT {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    @TempDir
    static Path home;

    private static Stranger stranger;

    @BeforeAll
    static void cloneTheProject() throws Exception {
        stranger = Stranger.cloning(Path.of("..").toRealPath(), home);
    }

    @Test
    @Order(1)
    void theFirstCommandServesTheQuickstart() throws Exception {
        assertThat(stranger.snippet("bin/serve")).contains("bin/serve quickstart");
        Process server = stranger.start(stranger.checkout(), "bin/serve", "quickstart", "0");
        try {
            String address = server.inputReader()
                    .lines()
                    .filter(line -> line.contains(" is serving at "))
                    .map(line -> line.replaceAll(".* at (\\S+)\\. .*", "$1"))
                    .findFirst()
                    .orElseThrow();

            assertRefusesAfter(5, "GET", address + "/api/hello");
            assertRefusesAfter(3, "POST", address + "/api/roll");
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    @Test
    @Order(2)
    void installingPublishesTheLibrariesAndNothingElse() throws Exception {
        stranger.run(stranger.checkout(), "bin/install");

        Path published = home.resolve("repository/dev/cupo");
        assertThat(names(published))
                .contains("cupo-bom", "cupo-core")
                .noneMatch(name -> name.matches(".*(example|bench|suite|test|packaging).*"));
        for (String artifact : names(published)) {
            List<String> files = names(published.resolve(artifact + "/0.1.0"));
            if (files.contains(artifact + "-0.1.0.jar")) {
                assertThat(files).contains(artifact + "-0.1.0-sources.jar", artifact + "-0.1.0-javadoc.jar");
            }
        }
    }

    @Test
    @Order(3)
    void theFilterWithAllItBringsIsSmallAndCannotClash() throws IOException {
        Path target = stranger.checkout().resolve("servlet-filter/target");
        long bytes = Files.size(target.resolve("cupo-servlet-filter-0.1.0.jar"));
        for (String jar : names(target.resolve("lib"))) {
            assertThat(jar).matches("(cupo|jspecify|jackson-core-3).*");
            bytes += Files.size(target.resolve("lib").resolve(jar));
        }
        System.out.println("cupo-servlet-filter and what it brings: " + bytes + " bytes");
        assertThat(bytes).isLessThanOrEqualTo(1_500_000);
    }

    @Test
    @Order(4)
    void aWarWrittenFromTheReadmeRefuses() throws Exception {
        writeProject(stranger.snippet("<dependency>"));

        assertThatTheWarRefuses();
    }

    @Test
    @Order(5)
    void soDoesOneWithTheJarsCopiedIn() throws Exception {
        writeProject("""
                <dependency>
                  <groupId>dev.cupo</groupId><artifactId>cupo-jaxrs</artifactId><version>0.1.0</version><scope>provided</scope>
                </dependency>
                """);
        Path lib = Files.createDirectories(home.resolve("shop/src/main/webapp/WEB-INF/lib"));
        stranger.run(
                stranger.checkout(),
                "sh",
                "-c",
                stranger.snippet("WEB-INF/lib").replaceFirst("\\S*WEB-INF/lib", lib.toString()));

        assertThatTheWarRefuses();
    }

    private static void writeProject(String dependency) throws IOException {
        String pom = Files.readString(Path.of("src/test/resources/shop.xml"));
        stranger.write("shop/pom.xml", pom.replace("<!-- Cupo -->", dependency));
        stranger.write(
                "shop/src/main/webapp/WEB-INF/web.xml",
                "<web-app xmlns='https://jakarta.ee/xml/ns/jakartaee' version='6.0'>"
                        + stranger.snippet("<context-param>") + "</web-app>");
        stranger.write("shop/src/main/java/Shop.java", """
                import dev.cupo.jaxrs.RateLimited;
                import jakarta.ws.rs.*;
                import jakarta.ws.rs.core.*;

                @ApplicationPath("rest")
                public class Shop extends Application {
                    @Path("orders")
                    public static class Orders {
                        %s
                    }
                }
                """.formatted(
                        stranger.snippet("@RateLimited").replace("...", "return Response.ok().build();")));
        stranger.write("shop/src/main/webapp/api/catalogue.txt", "Bolts and nuts");
    }

    private static void assertThatTheWarRefuses() throws Exception {
        Path shop = home.resolve("shop");
        stranger.run(
                shop, stranger.checkout().resolve("mvnw").toString(), "--batch-mode", "--quiet", "clean", "package");
        try (WarServer server = WarServer.start(
                shop.resolve("target/shop-1.war"), Files.createTempDirectory(home, "server"), 0, Map.of(), Set.of())) {
            assertRefusesAfter(100, "GET", server.uri() + "/api/catalogue.txt");
            assertRefusesAfter(20, "POST", server.uri() + "/rest/orders");
        }
    }

    private static void assertRefusesAfter(int quota, String method, String uri) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(uri))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        for (int left = quota - 1; left >= 0; left--) {
            HttpResponse<String> answer = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
            assertThat(answer.statusCode()).isEqualTo(200);
            assertThat(answer.headers().firstValueAsLong("X-RateLimit-Remaining"))
                    .hasValue(left);
        }
        HttpResponse<String> refusal = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(refusal.statusCode()).isEqualTo(429);
        assertThat(refusal.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(1L, 60L);
        assertThat(refusal.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/problem+json");
    }

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
