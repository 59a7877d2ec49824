package dev.cupo.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JarsIT {
    static final List<Path> PUBLISHED = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .filter(jar -> jar.getFileName().toString().matches("cupo-(?!example|packaging).*\\.jar"))
            .toList();

    @Test
    void theBomListsExactlyThePublishedJars() throws IOException {
        String bom = Files.readString(Path.of("../bom/pom.xml"));

        assertThat(PUBLISHED.stream().map(jar -> jar.getFileName().toString().replaceFirst("-[0-9].*", "")))
                .containsExactlyInAnyOrderElementsOf(Pattern.compile("<artifactId>(cupo-(?!bom).*)<")
                        .matcher(bom)
                        .results()
                        .map(match -> match.group(1))
                        .toList());
    }

    @Test
    void eachJarIsAModuleWithANameAndPackagesOfItsOwn() {
        var modules = ModuleFinder.of(PUBLISHED.toArray(Path[]::new)).findAll();

        assertThat(modules)
                .hasSameSizeAs(PUBLISHED)
                .allMatch(module -> module.descriptor().name().startsWith("dev.cupo"));
        assertThat(modules.stream().flatMap(module -> module.descriptor().packages().stream()))
                .doesNotHaveDuplicates();
    }

    @Test
    void noJarRecordsWhenItWasBuilt() throws IOException {
        for (Path jar : PUBLISHED) {
            try (JarFile file = new JarFile(jar.toFile())) {
                assertThat(file.stream().map(entry -> entry.getTimeLocal().toString()))
                        .as("%s", jar)
                        .containsOnly("2027-01-02T00:00");
            }
        }
    }
}
