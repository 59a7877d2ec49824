package dev.cupo.policy;

import static dev.cupo.policy.Reading.faults;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.limit.Limit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest {
    private static final String CLEAN = """
            cupo.limit.a.rate = 100/minute
            # Límites
            cupo.limit.a.paths = /api/*, \\
                /año/*
            cupo.limit.a.message = Límite: 5 €
            """;

    private static Sources file(byte[] content) {
        return new Sources(path -> new ByteArrayInputStream(content), path -> null)
                .add(Map.of("cupo.config", "classpath:policy"));
    }

    private static Sources file(String text) {
        return file(text.getBytes(UTF_8));
    }

    @Test
    void laterSourcesWinAndASingleParameterBeatsItsBlock() {
        Settings settings = file("cupo.d=file\ncupo.e=file")
                .override(Map.of("cupo.e", "system", "java.home", "ignored"))
                .add(Map.of("cupo.properties", "cupo.a=block\ncupo.b=block", "cupo.b", " single\n", "cupo.c", "single"))
                .add(Map.of("cupo.properties", "cupo.c=later\ncupo.d=later"))
                .read();
        assertThat(List.of("a", "b", "c", "d", "e"))
                .map(name -> settings.text("cupo." + name))
                .containsExactly("block", "single", "later", "file", "system");
        settings.check();
    }

    @Test
    void aConsultedSourceBeatsTheFileButNotTheOverrides() {
        Settings settings = file("cupo.a=file\ncupo.b=file\ncupo.c=file")
                .override(Map.of("cupo.c", "system"))
                .consult(Map.of("cupo.b", "asked", "cupo.c", "asked", "cupo.d", "asked")::get)
                .read();
        assertThat(List.of("a", "b", "c", "d"))
                .map(name -> settings.text("cupo." + name))
                .containsExactly("file", "asked", "system", null);
    }

    @Test
    void opensEachKindOfLocation(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("my policy"), "cupo.from=disk");
        Map<String, String> locations = Map.of(
                "classpath:/p",
                "classpath p",
                "/WEB-INF/p",
                "web /WEB-INF/p",
                "file:" + file,
                "disk",
                file.toUri().toString(),
                "disk");
        locations.forEach((location, expected) -> assertThat(new Sources(
                                path -> new ByteArrayInputStream(("cupo.from=classpath " + path).getBytes(UTF_8)),
                                path -> new ByteArrayInputStream(("cupo.from=web " + path).getBytes(UTF_8)))
                        .add(Map.of("cupo.config", location))
                        .read()
                        .text("cupo.from"))
                .isEqualTo(expected));
    }

    @ParameterizedTest
    @ValueSource(strings = {"classpath:absent", "/WEB-INF/absent", "file:/no/such/file", "policy.properties"})
    void aMissingFileIsAFault(String location) {
        assertThat(faults(Reading.sources().add(Map.of("cupo.config", location)).read()::check))
                .singleElement()
                .asString()
                .startsWith("cupo.config = " + location);
    }

    @Test
    void placeholdersReadSystemPropertiesThenTheEnvironmentThenTheirDefault() {
        Settings settings =
                file("cupo.a=${java.version:no}\ncupo.b=${PATH}\ncupo.c=${UNSET:redis://h:1}/${UNSET:{id}}$1")
                        .read();
        assertThat(settings.text("cupo.a")).isEqualTo(System.getProperty("java.version"));
        assertThat(settings.text("cupo.b")).isEqualTo(System.getenv("PATH"));
        assertThat(settings.text("cupo.c")).isEqualTo("redis://h:1/{id}$1");
    }

    static List<String> asPeopleSaveThem() {
        return List.of(
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                "\uFEFF" + CLEAN,
                CLEAN.replace(" = ", "\t=\t").replace("cupo.", "\tcupo."),
                CLEAN.replace(" = ", "\u00A0=\u00A0"),
                CLEAN.replace(" = ", ": "),
                CLEAN.replace("\n", "  \r\n"),
                CLEAN.replace("cupo.", "\n\ncupo.").strip(),
                CLEAN + "cupo.limit.a.rate=100/minute");
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveThem")
    void readsAFileHoweverItWasSaved(String text) {
        Limit limit = Reading.policy(file(text)).limit("a");
        assertThat(limit).isEqualTo(Reading.policy(file(CLEAN)).limit("a"));
        assertThat(limit.scope().paths()).containsExactly("/api/*", "/año/*");
        assertThat(limit.reporting().messages()).containsValue("Límite: 5 €");
    }

    @Test
    void aByteOrderMarkInPropertiesThatTheCallerLoadedDropsNothing() throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader("\uFEFFcupo.limit.a.rate=5/m"));
        assertThat(Reading.policy(Reading.sources().add(Sources.mapOf(properties)))
                        .limits())
                .containsKey("a");
    }

    @Test
    void whatCannotBeReadSafelyIsAFault() {
        Map.of(
                        file(CLEAN + "cupo.limit.a.rate = 5/minute"), "given twice",
                        file(CLEAN.replace("/año/*", "/año/*, \\")), "runs on into another property",
                        file(CLEAN.replace("\\", "")), "/año/*",
                        file(CLEAN.getBytes(ISO_8859_1)), "not UTF-8",
                        file(CLEAN.getBytes(UTF_16)), "not UTF-8",
                        file(new byte[Sources.LARGEST_FILE + 1]), "larger than 16 MB")
                .forEach((sources, cause) -> assertThat(faults(() -> Reading.policy(sources)))
                        .singleElement()
                        .asString()
                        .contains(cause));
    }

    @Test
    void theDefaultsOfPropertiesAndTheirNumbersAreRead() {
        Properties defaults = new Properties();
        defaults.setProperty("cupo.a", "default");
        Properties properties = new Properties(defaults);
        properties.putAll(Map.of("cupo.b", 5));
        assertThat(Sources.mapOf(properties)).isEqualTo(Map.of("cupo.a", "default", "cupo.b", "5"));
    }
}
