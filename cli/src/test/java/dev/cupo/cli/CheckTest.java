package dev.cupo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.jaxrs.RateLimited;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
    @TempDir
    Path folder;

    static class Orders {
        @RateLimited("exports")
        @RateLimited(rate = "2/minute")
        public void create() {}
    }

    private static String webXml(String body) {
        return "<web-app xmlns=\"https://jakarta.ee/xml/ns/jakartaee\">" + body + "</web-app>";
    }

    private static String parameter(String tag, String name, String value) {
        return "<%s><param-name> %s </param-name><param-value>%s</param-value></%s>".formatted(tag, name, value, tag);
    }

    private Path war(String policy) throws IOException {
        String orders = Orders.class.getName().replace('.', '/') + ".class";
        Path war = folder.resolve("shop.war");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(war));
                InputStream bytes = Orders.class.getResourceAsStream("/" + orders)) {
            zip.putNextEntry(new ZipEntry("WEB-INF/web.xml"));
            zip.write(webXml(parameter("context-param", "cupo.config", "classpath:limits.properties"))
                    .getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("WEB-INF/classes/limits.properties"));
            zip.write(policy.getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("WEB-INF/classes/" + orders));
            bytes.transferTo(zip);
        }
        return war;
    }

    @Test
    void aValidFileExitsWithZeroAndOpensNoStore() throws IOException {
        Run run = Run.of("check", Files.writeString(folder.resolve("limits.properties"), """
                cupo.store = redis://127.0.0.1:1
                cupo.namespace = shop
                cupo.limit.api.rate = 5/minute
                cupo.limit.api.paths = /*
                cupo.limit.api.key = bearer
                """));

        assertThat(run.exit()).isZero();
        assertThat(run.out()).contains("is valid, with 1 limit.", "Note: The limit api is keyed by bearer");
    }

    @Test
    void aWebXmlIsReadWithItsFiltersAndItsFile() throws IOException {
        Path inside = Files.createDirectories(folder.resolve("WEB-INF"));
        Files.writeString(inside.resolve("limits.properties"), "cupo.limit.api.paths = /*\ncupo.limit.api.kye = ip");
        String filter =
                "<filter><filter-name>early</filter-name><filter-class>dev.cupo.servlet.RateLimitFilter</filter-class>"
                        + parameter("init-param", "limits", "apii")
                        + parameter("init-param", "cupo.limit.api.rate", "5/min") + "</filter>";

        Run run = Run.of(
                "check",
                Files.writeString(
                        inside.resolve("web.xml"),
                        webXml(parameter("context-param", "cupo.config", "/WEB-INF/limits.properties") + filter)));

        assertThat(run.exit()).isEqualTo(Main.FAULTY);
        assertThat(run.err())
                .contains("2 faults", "Did you mean cupo.limit.api.key?", "filter early", "Did you mean api?");
    }

    @Test
    void aWarIsReadWithItsAnnotations() throws IOException {
        Run run = Run.of("check", war("""
                cupo.limit.exports.rate = 5/hour
                cupo.limit.exports.paths = none
                cupo.limit.Orders-create.rate = 9/minute
                """));

        assertThat(run.out()).contains("is valid, with 2 limits.");
    }

    @Test
    void aWarsUnknownNamesAndMissingClassesAreFaults() throws IOException {
        Run run = Run.of("check", war("cupo.resolver = com.example.Gone"));

        assertThat(run.exit()).isEqualTo(Main.FAULTY);
        assertThat(run.err())
                .contains("No limit is named exports", "com.example.Gone: The application has no such class");
    }

    @ParameterizedTest
    @CsvSource({"web.xml, <web-app>, line 1", "pom.xml, <project/>, is no web.xml", "a.war, text, not a readable zip"})
    void aFileThatCannotBeReadExitsWithTwo(String name, String content, String cause) throws IOException {
        Run run = Run.of("check", Files.writeString(folder.resolve(name), content));

        assertThat(run.exit()).isEqualTo(Main.UNREADABLE);
        assertThat(run.err()).contains(name, cause);
        assertThat(Run.of("check", folder.resolve("absent")).err()).contains("There is no such file");
    }

    @Test
    void outsideEntitiesAreNotRead() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "hidden");
        String doctype = "<!DOCTYPE web-app [<!ENTITY e SYSTEM \"" + secret.toUri() + "\">]>";

        Run run = Run.of(
                "check",
                Files.writeString(
                        folder.resolve("web.xml"), doctype + webXml(parameter("context-param", "cupo.zone", "x&e;"))));

        assertThat(run.err()).contains("cupo.zone = x:").doesNotContain("hidden");
    }
}
